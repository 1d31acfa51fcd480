// It goes through the blocks in order, and takes no time over any.
#include "komorebi/device/km_movement.hpp"
#include "komorebi/device/km_worker.hpp"
#include "handlers.h"

void kernel_main() {
  constexpr km::BufferPair pair = {kHalfA, kHalfB};
  km::Compute compute;
  compute.run([&](const km_command_t& command) {
    const auto pattern = km::Pattern::of(command.a2);
    const uint32_t blocks = (command.a1 + kBlockTiles - 1) / kBlockTiles;
    for (uint32_t round = 0; round < kRounds; ++round) {
      for (uint32_t k = 0; k < blocks; ++k) {
        const uint32_t half = km::block_half(pair, pattern, k);
        cb_wait_front(half, kBlockTiles);
        cb_pop_front(half, kBlockTiles);
      }
    }
  });
}
