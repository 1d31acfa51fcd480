// Hands its block to the next PE of the ring, and
// takes that of the one before.

xp param N;
sp socket tx, rx;

sp block[n=N], next[n=N];
xp sent[n=1];

main {
    let i in [0, N);
    ∀i { tx[] <- block[i]; sent[0] += 1; }
    ∀i next[i] <- rx[];
}
