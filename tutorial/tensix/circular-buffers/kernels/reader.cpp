// Mover A fills the buffer from DRAM.
#include "api/dataflow/dataflow_api.h"
#include "komorebi/device/km_worker.hpp"
#include "handlers.h"

void kernel_main() {
  constexpr auto layout = TensorAccessorArgs<0>();
  const uint32_t bytes = get_tile_size(kPipe);
  km::Reader reader;
  reader.run([&](const km_command_t& command) {
    const auto source = TensorAccessor(layout, command.a0);
    auto fetch = [&](uint32_t block, uint32_t pipe) {
      const uint32_t first = block * kBlockTiles;
      cb_reserve_back(pipe, kBlockTiles);
      const uint32_t back = get_write_ptr(pipe);
      for (uint32_t i = 0; i < kBlockTiles; ++i) {
        const uint32_t to = back + i * bytes;
        noc_async_read_tile(first + i, source, to);
      }
      noc_async_read_barrier();
      cb_push_back(pipe, kBlockTiles);
    };
    const uint32_t blocks = command.a2;
    for (uint32_t k = 0; k < blocks; ++k) {
      fetch(k, kPipe);
    }
  });
}
