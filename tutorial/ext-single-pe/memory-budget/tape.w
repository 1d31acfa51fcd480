// Plays a sound of N samples.

xp param N;
xp socket tx;

xp samples[n=N];

main {
    ∀i in [0, N) tx[] <- samples[i];
}
