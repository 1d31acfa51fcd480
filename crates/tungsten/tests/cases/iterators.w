xp a[16], table[4][4], n;
xp const primes[] = {2, 3, 5};
u64 wide_values[4];
xp socket rx;
let i in [0, 4);

iterator none = a[0];                           // error: bad-iterator
iterator five = ∀i ∀i ∀i ∀i ∀i a[i];            // error: bad-iterator
iterator square = ∀i a[i * i];                  // error: bad-iterator
iterator gather = ∀i a[table[0][i]];            // error: bad-iterator
iterator scaled = ∀i a[i * n];                  // error: bad-iterator
iterator ragged = ∀i ∀j in [0, n) a[j];         // error: bad-iterator
iterator triangle = ∀i ∀j in [i, 4) a[j];       // error: bad-iterator
iterator stuck = ∀i ∀j in [0, ∞) a[j];          // error: bad-iterator
iterator received = ∀i a[i + rx[]];             // error: bad-iterator
iterator too_wide = ∀i wide_values[i];          // error: bad-iterator
iterator rows = ∀i table[i];                    // error: not-a-value
iterator unranged = ∀k a[k];                    // error: missing-range
iterator fixed = ∀i primes[i];
iterator z = ∀i a[i];

main {
    square[] <- 1;
    fixed[] <- 7;                               // error: read-only
    z[] *= 2;                                   // error: bad-iterator
    n <- z;                                     // error: not-a-variable
    reset a;                                    // error: bad-iterator
    flip z[];                                   // error: not-a-socket
    xp local;
    iterator nowhere = ∀i local;                // error: bad-iterator
}
