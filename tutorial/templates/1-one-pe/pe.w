xp param N;

sp x[n=N];
sp y[n=N];

main {
    let i in [0, N);
    ∀i y[i] <- x[i] * x[i];
}
