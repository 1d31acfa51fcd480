#include <algorithm>
#include <stdint.h>
#include "print.h"

void kernel_main() {
    uint8_t byte = 250;
    byte += 10;
    print(byte);                              // => 4
    print(byte - 5);                          // => -1
    print(~byte);                             // => -5
    uint32_t word = 0;
    print(word - 1);                          // => 4294967295
    print(-1 < word);                         // => 0
    print(-1 < (int64_t)word);                // => 1
    int8_t small = -128;
    print(small / -1);                        // => 128
    print(--small);                           // => 127
    int seven = -7;
    print(seven / 2);                         // => -3
    print(seven % 2);                         // => -1
    print(seven >> 1);                        // => -4
    print(static_cast<uint32_t>(seven) >> 28);  // => 15
    print(uint16_t(seven));                   // => 65529
    print((unsigned char)seven);              // => 249
    print(bool(256));                         // => 1
    print(0xffffffff + 1);                    // => 0
    print(4294967295 + 1);                    // => 4294967296
    print(1ull << 40);                        // => 1099511627776
    print(0b101 + 017 + 1'000 + 'A');         // => 1085
    print(sizeof(short) + sizeof byte + sizeof(long long));  // => 11
    print(word ? -1 : 2u);                    // => 2
    print(!word ? -1 : 2u);                   // => 4294967295
    print(2 + 3 * 4 << 1 | 1);                // => 29
    print(std::min(seven, 3));                // => -7
    print(std::min<uint32_t>(seven, 3));      // => 3
    print(std::max(word, 9u));                // => 9
    print(word++);                            // => 0
    print(++word);                            // => 2
    word <<= 4, word |= 3, word ^= 1, word %= 20;
    print(word);                              // => 14
    int a, b;
    a = b = seven + 1;
    print(a * b);                             // => 36
    print(a && not b or word);                // => 1
    bool flag{};
    flag = 4;
    print(flag + flag);                       // => 2
}
