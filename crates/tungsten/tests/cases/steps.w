xp a[16], n;
let i in [0, 16);
function clear() { ∀i a[i] <- 0; }

main {
    clear();
    [[vectorize.max_len(8)]]                    // error: missing-pref-len
    ∀i a[i] <- 1;
    [[vectorize.pref_len(8)]]                   // error: nested-vector-step
    ∀i ∀k in [0, 2) a[i] += k;
    [[vectorize.pref_len(8)]]                   // error: nested-vector-step
    ∀i clear();
    [[vectorize.pref_len(0)]]                   // error: bad-attribute
    ∀i a[i] <- 1;
    [[vectorize.pref_len(n)]]                   // error: not-constant
    ∀i a[i] <- 1;
    [[vectorize.pref_len(8), vectorize.iter(3)]] // error: bad-attribute
    ∀i a[i] <- 1;
    [[vectorize.pref_len(8), vectorize.maxlen(9)]] // warning: unknown-attribute
    ∀i a[i] <- 1;
    [[vectorize.pref_len(8)]]                   // error: bad-attribute
    ∀i in [0, ∞) n += 1;
    [[vectorize.pref_len(8)]]                   // error: misplaced
    while (n) n -= 1;
    [[vectorize.pref_len(8), vectorize.iter(j)]]
    ∀i j <- 0;                                  // error: read-only
    ∀k in [0, 2) {
        #pragma vectorize pref_len 8
        #pragma vectorize iter j
        ∀i a[j] <- k;
    }
}
