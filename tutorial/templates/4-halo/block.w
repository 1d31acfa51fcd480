xp param B, W, H, T;

// They send right, left, up and down.
sp socket a, b, c, d;

// The block, inside a frame of ghost cells.
sp u[n=B+2][m=B+2];
sp next[n=B+2][m=B+2];

xp row address(0x7c45), column address(0x7c46);

let n in [1, B+1);
let m in [1, B+1);

// At the rim, the ghost cells stay 0.
function exchange() {
    parallel {
        if (column < W-1) ∀n a[] <- u[n][B];
        if (column > 0)   ∀n b[] <- u[n][1];
        if (row < H-1)    ∀m c[] <- u[B][m];
        if (row > 0)      ∀m d[] <- u[1][m];
        if (column > 0)   ∀n u[n][0] <- a[];
        if (column < W-1) ∀n u[n][B+1] <- b[];
        if (row > 0)      ∀m u[0][m] <- c[];
        if (row < H-1)    ∀m u[B+1][m] <- d[];
    }
}

// Moves the field one point to the right. Put your
// own rule here, and in reference.w.
function update() {
    ∀n ∀m next[n][m] <- u[n][m-1];
    ∀n ∀m u[n][m] <- next[n][m];
}

main {
    ∀t in [0, T) {
        exchange();
        update();
    }
}
