// Multiplies each value by its weight.

xp param N;
sp socket values, weights;

sp product[n=N];

main {
    let i in [0, N);
    ∀i product[i] <- weights[];
    ∀i product[i] <- product[i] * values[];
}
