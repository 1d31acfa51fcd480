// Mover A copies a tensor, by way of its L1.
#include <algorithm>

#include "api/dataflow/dataflow_api.h"
#include "komorebi/device/km_worker.hpp"
#include "handlers.h"

void kernel_main() {
  constexpr auto layout = TensorAccessorArgs<0>();
  km::Reader reader;
  reader.run([&](const km_command_t& command) {
    const auto source = TensorAccessor(layout, command.a0);
    const auto copy = TensorAccessor(layout, command.a1);
    const uint32_t tiles = command.a2;
    const uint32_t desk = get_write_ptr(kDesk);
    for (uint32_t tile = 0; tile < tiles; ++tile) {
      noc_async_read_tile(tile, source, desk);
      noc_async_read_barrier();
      noc_async_write_tile(tile, copy, desk);
      noc_async_write_barrier();
    }
  });
}
