// One stream, between DRAM and the compute CPU.
#include "api/dataflow/dataflow_api.h"
#include "komorebi/device/km_movement.hpp"
#include "handlers.h"

void kernel_main() {
  constexpr auto layout = TensorAccessorArgs<0>();
  km::Movement mover;
  mover.run([&](const km_command_t& command) {
    const uint32_t tiles = command.a1;
    const km::Stream stream(
      km::kMoveRead,
      TensorAccessor(layout, command.a0),
      km::rank(command) * tiles, tiles,
      kBlockTiles, kRounds, {kHalfA, kHalfB},
      km::Pattern::of(command.a2));
    return mover.move(stream);
  });
}
