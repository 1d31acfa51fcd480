// Trades N values with the PE to the right.

xp param N;
sp socket in, out;

sp mine[n=N], theirs[n=N];

let i in [0, N);

main {
    ∀i out[] <- mine[i];   // left sends
    ∀i theirs[i] <- in[];  // left receives
}
