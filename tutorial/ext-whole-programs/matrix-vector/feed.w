// Holds one column's part of each vector.

xp param B, V;
sp socket down;

sp x[v=V][m=B];

main {
    ∀v in [0, V) ∀m in [0, B) down[] <- x[v][m];
}
