// What the host and the kernels share.
#pragma once

#include <stdint.h>

constexpr uint32_t kHandlerCopy = 1;
constexpr uint32_t kDesk = 0;  // a buffer, used here as plain room in L1
constexpr uint32_t kBatchTiles = 8;
