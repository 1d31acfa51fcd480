// The numbers that the host and the kernels share.
#pragma once

#include <stdint.h>

// Both take the tensor, the tiles for each core, the repetitions, and the pattern.
constexpr uint32_t kHandlerRead = 1;
constexpr uint32_t kHandlerWrite = 2;

// The pair's halves: mover A's circular buffer, and mover B's.
constexpr uint32_t kHalfA = 0;
constexpr uint32_t kHalfB = 1;

// host.toml sets this from the row's BLOCK.
constexpr uint32_t kBlockTiles = 32;
