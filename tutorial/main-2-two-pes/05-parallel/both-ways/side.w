// Receives N values.

xp param N;
sp socket rx;

sp got[n=N];

main {
    ∀i in [0, N) got[i] <- rx[];
}
