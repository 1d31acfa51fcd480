xp param N, SPARE = 2;
xp param UNSET;                 // error: missing-param
xp param HALF;                  // error: param-type
xp param BIG;                   // error: param-type
xp param SPARE;
sp param SPARE = 1;             // error: duplicate-name
xp length;
sp none[N - 4];                 // error: array-size
sp vague[];                     // error: array-size
sp late[length];                // error: not-constant
sp fractional[1.5];             // error: type-mismatch
sp pair[2] = {1, 2, 3};         // error: too-many-values
sp flat[2] = 1;                 // error: type-mismatch
sp beyond[2] address(0x7ffe);   // error: bad-address
xp const AREA = N * 10000;      // warning: constant-wraps
struct hollow {};               // error: empty-record
struct twice { xp a; sp a; };   // error: duplicate-name
struct preset { xp a = 1; };    // error: bad-field
socket fan[2];                  // error: bad-declaration
socket pinned[[iq=8]];          // error: bad-attribute
socket turned[[dir=up]];        // error: bad-attribute
socket tagged[[speed=2]];       // warning: unknown-attribute

// Too large for any PE, which is for the compiler to say.
sp ocean[N * 1000000][1000000][1000000][1000000];

main {
    xp scalar;
    xp twin address(&scalar);   // error: bad-address
    socket local;               // error: misplaced
    function inner() {}         // error: misplaced
}

#pragma teardown on { length = 0; }
#pragma teardown on { length = 1; } // error: duplicate-handler
