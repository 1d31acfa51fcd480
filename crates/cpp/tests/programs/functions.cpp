#include <stdint.h>
#include "print.h"

using Count = uint32_t;
typedef int Number;

namespace sizes {
constexpr Count bits(Count value) {
    Count count = 0;
    for (; value > 0; value >>= 1) ++count;
    return count;
}
constexpr Count kPages = bits(100) + 1;
}  // namespace sizes
static_assert(sizes::kPages == 8, "seven bits, and one");

constexpr int kSquares[] = {0, 1, 4, 9};
static Count total = 3;

Number later(Number);

inline void exchange(int& a, int& b) {
    const int was = a;
    a = b;
    b = was;
}

int sum(const int values[], Count count) {
    int result = 0;
    for (Count i = 0; i < count; ++i) result += values[i];
    return result;
}

void twice(const auto& action) {
    action();
    action();
}

int bump(int value) { return ++value; }

void kernel_main() {
    int values[sizes::bits(15)] = {5, 6};
    print(sizeof values / sizeof values[0]);  // => 4
    int i = 0;
    exchange(values[i], values[3]);
    for (auto value : values) print(value);  // => 0 6 0 5
    int& element = values[i];
    i = 2;
    element = 7;
    for (int& value : values) value += kSquares[i];
    print(sum(values, 4));    // => 34
    print(sum(kSquares, 4));  // => 14
    print(bump(bump(i)) + i);  // => 6
    print(later(i));           // => 5

    twice([&] { twice([&] { total *= 2; }); });
    print(total);  // => 48
    const auto scaled = [&](auto by) -> uint8_t { return by * i; };
    i = 100;
    print(scaled(3));  // => 44
    {
        [[maybe_unused]] int i = 1;
        print(scaled(1));  // => 100
    }
    print([](int a) { if (a > 0) return a; return -a; }(-4));  // => 4

    uint16_t grid[2][3] = {{1, 2, 3}, {4}};
    for (Count row = 0; row < 2; ++row) grid[row][row + 1] += 10;
    for (auto& row : grid) print(row[1] + row[2]);  // => 15 10
    const int order[] = {i, i++, i};
    for (const int value : order) print(value);  // => 100 100 101
    const Count folded = sizes::bits(255);
    static_assert(folded == 8);
}

Number later(Number value) { return value + total; }
