// Stores the same eight numbers in three types.

sp single[n=8]; // in
hp half[n=8];
ep brain[n=8];

// All three, side by side. An sp holds each exactly.
sp kept[type=3][n=8];

let i in [0, 8);

main {
    ∀i half[i] <- single[i];
    ∀i brain[i] <- single[i];

    ∀i kept[2][i] <- single[i];
    ∀i kept[1][i] <- half[i];
    ∀i kept[0][i] <- brain[i];
}
