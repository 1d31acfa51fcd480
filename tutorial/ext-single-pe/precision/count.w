// Adds up the same readings in three types.

xp param N; // readings in each of eight parts

sp readings[part=8][n=N];

// The sums so far, after each part.
sp sums[type=3][part=8];

sp single;
hp half;
ep brain;

main {
    ∀part in [0, 8) {
        let i in [0, N);
        ∀i single += readings[part][i];
        ∀i half += (hp) readings[part][i];
        ∀i brain += (ep) readings[part][i];
        sums[2][part] <- single;
        sums[1][part] <- half;
        sums[0][part] <- brain;
    }
}
