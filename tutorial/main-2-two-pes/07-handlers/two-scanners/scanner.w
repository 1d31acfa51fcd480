// Sends COUNT prices, and is slow over each.

xp param COUNT;
sp socket tx;

sp cents[n=COUNT];

main {
    ∀i in [0, COUNT) tx[] <- cents[i] / 100.0;
}
