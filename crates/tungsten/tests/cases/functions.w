sp wide_rows[2][4];
xp counts[4];
sp const weights[2] = {0.25, 0.75};

function even(xp n) -> u1 { return n == 0 || odd(n - 1); }
function odd(xp n) -> u1 { return n != 0 && even(n - 1); } // error: recursion
function narrow(sp rows[][3]) {}
function erase(sp row[]) { row[0] <- 0; }                  // error: read-only
function spoil(const xp n, xp const all[2]) {
    n <- 0;                     // error: read-only
    all[0] <- n;                // error: read-only
}
function nothing() {}

function sometimes(xp n) {
    if (n > 0) return n;
    return;                     // error: missing-value
}

function early() {
    parallel { return; }        // error: misplaced
}

main {
    counts[0] <- even(4);
    narrow(wide_rows);          // error: type-mismatch
    erase(wide_rows[1]);
    erase(weights);
    erase(counts);              // error: type-mismatch
    erase();                    // error: argument-count
    erase(1.0);                 // error: not-a-variable
    counts[1] <- nothing();     // error: not-a-value
    counts[2] <- min(1);        // error: argument-count
    return;                     // error: misplaced
}
