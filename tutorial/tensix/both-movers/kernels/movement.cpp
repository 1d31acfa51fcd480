// Both movers run this. Each copies its share of the blocks.
#include "api/dataflow/dataflow_api.h"
#include "komorebi/device/km_movement.hpp"
#include "handlers.h"

void kernel_main() {
  constexpr auto layout = TensorAccessorArgs<0>();
  constexpr km::BufferPair pair = {kHalfA, kHalfB};
  km::Movement mover;
  mover.run([&](const km_command_t& command) {
    const auto from = TensorAccessor(layout, command.a0);
    const auto to = TensorAccessor(layout, command.a2);
    const uint32_t tiles = command.a4;
    const auto pattern = km::Pattern::of(command.a5);
    // Each core of the group has tiles of its own.
    const uint32_t skip = km::rank(command) * tiles;

    const km::Stream in(
      km::kMoveRead, from, command.a1 + skip, tiles,
      kBlockTiles, 1, pair, pattern);
    const km::Stream out(
      km::kMoveWrite, to, command.a3 + skip, tiles,
      kBlockTiles, 1, pair, pattern);
    return mover.move(in, out);
  });
}
