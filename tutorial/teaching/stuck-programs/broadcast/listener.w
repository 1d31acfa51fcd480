// Keeps the first KEEP of the speaker's N values.

xp param N, KEEP;
sp socket rx;

sp got[n=KEEP];

main {
    ∀i in [0, KEEP) got[i] <- rx[];
}
