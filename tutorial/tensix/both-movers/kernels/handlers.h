// What the host and the kernels share.
#pragma once

#include <stdint.h>

constexpr uint32_t kHandlerCopy = 1;

// The pair's two circular buffers.
constexpr uint32_t kHalfA = 0;
constexpr uint32_t kHalfB = 1;

// For the script. host.toml puts BLOCK in its place.
constexpr uint32_t kBlockTiles = 8;
