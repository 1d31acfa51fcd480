// The numbers that the host and the kernels share.
#pragma once

#include <stdint.h>

constexpr uint32_t kHandlerCopy = 1;

// The pair's halves: mover A's circular buffer, and mover B's.
constexpr uint32_t kHalfA = 0;
constexpr uint32_t kHalfB = 1;

// host.toml sets this from the row's BLOCK.
constexpr uint32_t kBlockTiles = 8;
