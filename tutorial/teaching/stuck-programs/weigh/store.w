// Sends N values and their N weights.

xp param N;
sp socket values, weights;

sp v[n=N], w[n=N];

main {
    let i in [0, N);
    ∀i values[] <- v[i];
    ∀i weights[] <- w[i];
}
