// Passes N values to the next PE of the ring, and
// gets N from the one before.

xp param N;
sp socket in, out;

sp mine[n=N], theirs[n=N];

let i in [0, N);

main {
    ∀i out[] <- mine[i];
    ∀i theirs[i] <- in[];
}
