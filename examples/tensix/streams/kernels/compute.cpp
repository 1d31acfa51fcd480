// The stream's other end. It drops the blocks that are read, or offers blocks to be written,
// without touching their bytes, so that only the movement is timed.
#include "komorebi/device/km_worker.hpp"
#include "komorebi/device/km_movement.hpp"
#include "handlers.h"

void kernel_main() {
    constexpr km::BufferPair pair = {kHalfA, kHalfB};
    km::Compute compute;
    compute.run([&](const km_command_t& command) {
        const uint32_t blocks = (command.a1 + kBlockTiles - 1) / kBlockTiles;
        const km::Pattern pattern = km::Pattern::of(command.a3);
        for (uint32_t repetition = 0; repetition < command.a2; ++repetition) {
            for (uint32_t block = 0; block < blocks; ++block) {
                const uint32_t half = km::block_half(pair, pattern, block);
                if (km::handler(command) == kHandlerWrite) {
                    cb_reserve_back(half, kBlockTiles);
                    cb_push_back(half, kBlockTiles);
                } else {
                    cb_wait_front(half, kBlockTiles);
                    cb_pop_front(half, kBlockTiles);
                }
            }
        }
    });
}
