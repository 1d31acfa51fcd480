// The world outside the field, where every value is 0.
// Whatever comes in, a 0 goes back the way it came.

sp socket a, b, c, d;

sp const OUTSIDE = 0.0;

// Only the handler that faces the field ever runs.
main {
    parallel {
        // To the right of the field.
        forever dispatch(a) {
            wavelet() { b[] <- OUTSIDE; }
        }
        // To its left.
        forever dispatch(b) {
            wavelet() { a[] <- OUTSIDE; }
        }
        // Above it.
        forever dispatch(c) {
            wavelet() { d[] <- OUTSIDE; }
        }
        // Below it.
        forever dispatch(d) {
            wavelet() { c[] <- OUTSIDE; }
        }
    }
}
