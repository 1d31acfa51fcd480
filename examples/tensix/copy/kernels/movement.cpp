// Both movers run this. Each core of the group copies its own run of tiles.
#include "api/dataflow/dataflow_api.h"
#include "komorebi/device/km_movement.hpp"
#include "handlers.h"

// The arguments are the source, the destination, the tiles for each core, and the pattern.
km::Stream share(const km_command_t& command, bool is_write) {
    constexpr auto layout = TensorAccessorArgs<0>();
    const uint32_t tiles = command.a2;
    return km::Stream(
        is_write ? km::kMoveWrite : km::kMoveRead,
        TensorAccessor(layout, is_write ? command.a1 : command.a0),
        km::rank(command) * tiles,
        tiles,
        kBlockTiles,
        1,
        {kHalfA, kHalfB},
        km::Pattern::of(command.a3)
    );
}

void kernel_main() {
    km::Movement movement;
    movement.run([&](const km_command_t& command) {
        const km::Stream inward = share(command, false);
        const km::Stream outward = share(command, true);
        return movement.move(inward, outward);
    });
}
