xp param N;
sp socket rx;

sp got[n=N];

main {
    let i in [0, N);
    ∀i got[i] <- rx[];
}
