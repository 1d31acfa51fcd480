// What the host and the kernels share.
#pragma once

#include <stdint.h>

constexpr uint32_t kHandlerCopy = 1;
constexpr uint32_t kPipe = 0;  // the buffer between the movers
constexpr uint32_t kOtherPipe = 1;  // for programs with two
constexpr uint32_t kBlockTiles = 4;
