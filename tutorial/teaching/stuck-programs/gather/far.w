// Reports N results, by way of the near worker.

xp param N;
sp socket tx;

sp results[n=N];

main {
    ∀i in [0, N) tx[] <- results[i];
}
