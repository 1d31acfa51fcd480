// Trades N values with the PE to the left.

xp param N;
sp socket in, out;

sp mine[n=N], theirs[n=N];

let i in [0, N);

main {
    ∀i theirs[i] <- in[];  // right receives
    ∀i out[] <- mine[i];   // right sends
}
