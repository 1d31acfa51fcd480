// Trades N values with the other PE.

xp param N;
sp socket tx, rx;

sp mine[n=N], theirs[n=N];
xp sent[n=1];

main {
    let i in [0, N);
    ∀i theirs[i] <- rx[];
    ∀i { tx[] <- mine[i]; sent[0] += 1; }
}
