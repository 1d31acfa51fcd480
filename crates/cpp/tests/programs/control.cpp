#include <stdint.h>
#include "print.h"

enum Step { kSkip, kAdd = 5, kDouble };
enum class Side : uint8_t { Left, Right };

int apply(Step step, int value) {
    switch (step) {
        case kAdd:
            value += 1;
            [[fallthrough]];
        case kDouble: {
            value *= 2;
            break;
        }
        default:
            return -1;
    }
    return value;
}

void kernel_main() {
    for (int i = 0, j = 9; i < j; ++i, j--) {
        if (i == 1) continue;
        else if (i == 4) break;
        print(i * j);  // => 0 14 18
    }
    int n = 27, steps = 0;
    while (n != 1) {
        n = n % 2 ? 3 * n + 1 : n / 2;
        steps++;
    }
    print(steps);  // => 111
    do print(n); while (false);  // => 1
    for (Step step : {kSkip, kAdd, kDouble}) print(apply(step, 3));  // => -1 8 6
    for (int i = 0; i < 3; i++) {
        switch (i) {
            case 1: continue;
        }
        print(i);  // => 0 2
    }
    if (int half = steps / 2; half > 50) print(half);  // => 55
    if constexpr (kDouble == 6) print(1); else print(0);  // => 1
    int calls = 0;
    auto counted = [&](bool result) { ++calls; return result; };
    print(counted(false) && counted(true));  // => 0
    print(counted(true) || counted(true));   // => 1
    print(calls);                            // => 2
    Side side = Side::Right;
    print(side == Side::Left);  // => 0
    {
        int n = 5;
        print(n);  // => 5
    }
    print(n);  // => 1
}
