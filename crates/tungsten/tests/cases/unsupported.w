// All of this parses, and each form is refused once, where it stands.
socket rx, tx;
sp pool[16], left[4], right[4], dot;

sp fifo queue = {.mem=pool};    // error: unsupported
filter every_other[counter] = {.limit=1, .maxpass=0, .tick=wavelet, .socket=rx}; // error: unsupported
stream source;                  // error: unsupported
let k in [0, 4);
iterator back = lap in [0,∞) ∀k pool[15 - k];

main {
    queue[] <- back[];
    back.len = 2;               // error: unsupported
    xp at = pool.base;          // error: unsupported
    ∀k dot = ∑ left[k] * right[k]; // error: unsupported
    [[dot.state(on), dot.load(off)]] // error: unsupported
    ∀k dot = ∑ left[k] * right[k];
    dispatch(rx) {
        wavelet() {}
        finish(xp code) {}      // error: unsupported
    }
}
