// Mover B empties the buffer into DRAM.
#include "api/dataflow/dataflow_api.h"
#include "komorebi/device/km_worker.hpp"
#include "handlers.h"

void kernel_main() {
  constexpr auto layout = TensorAccessorArgs<0>();
  const uint32_t bytes = get_tile_size(kPipe);
  km::Writer writer;
  writer.run([&](const km_command_t& command) {
    const auto copy = TensorAccessor(layout, command.a1);
    auto store = [&](uint32_t block, uint32_t pipe) {
      const uint32_t first = block * kBlockTiles;
      cb_wait_front(pipe, kBlockTiles);
      const uint32_t front = get_read_ptr(pipe);
      for (uint32_t i = 0; i < kBlockTiles; ++i) {
        const uint32_t at = front + i * bytes;
        noc_async_write_tile(first + i, copy, at);
      }
      noc_async_write_barrier();
      cb_pop_front(pipe, kBlockTiles);
    };
    const uint32_t blocks = command.a2;
    for (uint32_t k = 0; k < blocks; ++k) {
      store(k, kPipe);
    }
  });
}
