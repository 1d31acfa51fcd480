// Sends N values.

xp param N;
sp socket tx;

sp values[n=N];

main {
    ∀i in [0, N) tx[] <- values[i];
}
