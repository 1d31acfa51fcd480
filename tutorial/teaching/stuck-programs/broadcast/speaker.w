// Sends N values, once, to all the listeners.

xp param N;
sp socket tx;

sp values[n=N];

main {
    ∀i in [0, N) tx[] <- values[i];
}
