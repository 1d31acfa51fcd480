// Reports N results.

xp param N;
sp socket tx;

sp results[n=N];

main {
    ∀i in [0, N) tx[] <- results[i];
}
