// Takes the near worker's results, then the far one's.

xp param N;
sp socket rx;

sp got[n=2*N];

main {
    ∀i in [0, 2*N) got[i] <- rx[];
}
