// The core has no square root. Halving the exponent gives a first guess at 1/√x, and each of
// Newton's steps doubles the digits that are right.
function inverse_root(sp x) {
    sp y = bitcast(sp, 0x5f3759df - (bitcast(u32, x) >> 1));
    i ∈ [0, 3) y ← y * (1.5 - 0.5 * x * y * y);
    return y;
}

// The floor keeps still water from dividing by zero.
function root(sp x) {
    sp floored = max(x, 1e-12);
    return floored * inverse_root(floored);
}
