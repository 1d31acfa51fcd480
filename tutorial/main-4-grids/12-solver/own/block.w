// Each point takes the greatest value around it.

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
        // Edges that travel to the right.
        if (column < W-1) ∀n a[] <- u[n][B];
        if (column > 0)   ∀n u[n][0] <- a[];
        // Write the other three directions here.
    }
}

function update() {
    // Write the stencil here.
}

main {
    ∀t in [0, T) {
        exchange();
        update();
    }
}
