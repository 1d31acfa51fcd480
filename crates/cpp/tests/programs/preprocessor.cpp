#include "print.h"
#include "./print.h"

#define TILES 3 + 1
#define TWICE \
    (TILES) * 2
#ifndef TILES
#error not reached
#elif defined(TWICE) && TWICE == 8 && !UNKNOWN
constexpr int kChosen = 1;
#else
constexpr int kChosen = 2;
#if 1
this isn't read
#endif
#endif

void kernel_main() {
    print(TILES * 2);  // => 5
    print(kChosen);    /* a comment
    over lines */      // => 1
#undef TILES
    const int TILES = 7;
    print(TWICE);  // => 14
}
