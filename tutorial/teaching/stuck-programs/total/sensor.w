// Sends its N readings to the adder.

xp param N;
sp socket tx;

sp readings[n=N];

main {
    ∀i in [1, N) tx[] <- readings[i];
}
