xp param N;
sp socket tx;

sp values[n=N];

main {
    let i in [0, N);
    ∀i tx[] <- values[i];
}
