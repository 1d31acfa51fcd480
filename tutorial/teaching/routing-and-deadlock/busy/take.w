// Receives N values, once it has done its own work.

xp param N;
sp socket in;

sp got[n=N];
sp root = 1.0;

// Newton's method for √2. Division takes a while.
function compute() {
    ∀k in [0, 3) root <- 0.5 * (root + 2.0 / root);
}

main {
    compute();
    ∀i in [0, N) got[i] <- in[];
}
