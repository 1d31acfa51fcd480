socket plain;
sp socket floats;
struct point { sp x, y; } here, path[3];
struct other { sp x, y; } there;
xp const primes[] = {2, 3, 5};
sp grid[2][3];
xp n;
u64 long;

main {
    n <- 70000;                 // error: literal-range
    n <- grid[0];               // error: not-a-value
    n <- here;                  // error: not-a-value
    n <- "seven";               // error: not-a-value
    n <- n[0];                  // error: not-an-array
    n <- grid[0][0.5];          // error: type-mismatch
    n <- grid[0][0] & 1;        // error: type-mismatch
    n <- bitcast(xp, here.x);   // error: type-mismatch
    n <- here.z;                // error: unknown-field
    n <- path.x;                // error: unknown-field
    here <- there;              // error: type-mismatch
    primes[0] <- 1;             // error: read-only
    n <- n / 0;                 // warning: division-by-zero
    n <- n < 40000;             // warning: constant-wraps
    n <- n == 0xffe0;
    n <- primes[3];             // warning: out-of-bounds
    if (0) n <- primes[4];
    n + 1;                      // error: unused-value

    floats[] <- plain[];
    plain[] <- floats[];
    plain[] <- plain[];         // error: unknown-width
    if (plain[] > 0) n <- 0;    // error: unknown-width
    plain[] <- long;            // error: too-wide
    long <- plain[];            // error: too-wide
    plain[] += 1;               // error: not-a-variable
    n <- control(1);            // error: misplaced
}
