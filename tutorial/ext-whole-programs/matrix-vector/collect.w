// Keeps one row's part of each product.

xp param B, V;
sp socket sum;

sp y[v=V][n=B];

main {
    ∀v in [0, V) ∀n in [0, B) y[v][n] <- sum[];
}
