// Both movers run this. Each core of the group reads or writes its own run of tiles.
#include "api/dataflow/dataflow_api.h"
#include "komorebi/device/km_movement.hpp"
#include "handlers.h"

void kernel_main() {
    constexpr auto layout = TensorAccessorArgs<0>();
    km::Movement movement;
    movement.run([&](const km_command_t& command) {
        const uint32_t tiles = command.a1;
        const km::Stream stream(
            km::handler(command) == kHandlerWrite ? km::kMoveWrite : km::kMoveRead,
            TensorAccessor(layout, command.a0),
            km::rank(command) * tiles,
            tiles,
            kBlockTiles,
            command.a2,
            {kHalfA, kHalfB},
            km::Pattern::of(command.a3)
        );
        return movement.move(stream);
    });
}
