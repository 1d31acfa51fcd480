// What the host and the kernels share.
#pragma once

#include <stdint.h>

constexpr uint32_t kHandlerStream = 1;
constexpr uint32_t kHalfA = 0;
constexpr uint32_t kHalfB = 1;
constexpr uint32_t kBlockTiles = 32;

// Going over its tiles again and again, a core shows its steady pace.
constexpr uint32_t kRounds = 4;
