// FIFOs, filters, pointers, sums and messages, each misused once.
socket rx, tx;
sp pool[16], left[4], right[4], dot;

sp fifo queue = {.mem=pool};
sp fifo homeless;               // error: bad-declaration
sp fifo cramped = {.mem=dot};   // error: bad-declaration
filter odd[counter] = {.limit=1, .maxpas=0, .socket=rx}; // error: bad-declaration
filter wide[range] = {.limit=1, .maxpass=0, .socket=rx}; // error: bad-declaration
filter inner[counter] = {.limit=1, .maxpass=0, .socket=queue}; // error: not-a-socket
message finish(xp code);
let k in [0, 4);

main {
    xp at = dot.base;           // error: bad-pointer
    ∀k dot = 1 + ∑ left[k] * right[k]; // error: misplaced
    dispatch(rx) {
        finsh(xp code) {}       // error: unknown-message
    }
    dispatch(rx) {
        finish(sp code) {}      // error: type-mismatch
    }
    dispatch(rx) {
        wavelet(sp x, xp y) {}  // error: too-wide
    }
}
