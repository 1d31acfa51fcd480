// Keeps the readings, and adds them up.

xp param N;
sp socket rx;

sp got[n=N];
sp total[n=1];

main {
    ∀i in [0, N) got[i] <- rx[];
    ∀i in [0, N) total[0] <+- got[i];
}
