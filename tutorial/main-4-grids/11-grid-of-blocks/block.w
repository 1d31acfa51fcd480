// One B × B block of the field, smoothed T times.

xp param B, T;

// Each socket sends one way and receives from the other.
sp socket a; // sends right
sp socket b; // sends left
sp socket c; // sends up
sp socket d; // sends down

// The block, inside a frame of ghost cells.
// n grows upwards and m to the right.
sp u[n=B+2][m=B+2];
sp v[n=B][m=B];

u16 stamp[k=3];
u16 clock[1] address(0x7b30);
u16 clock_control[1] address(0x7b34);

// Trades edges with all four neighbours.
function exchange() {
    let e in [1, B+1);
    parallel {
        ∀e a[] <- u[e][B];   // right edge
        ∀e b[] <- u[e][1];   // left edge
        ∀e c[] <- u[B][e];   // top edge
        ∀e d[] <- u[1][e];   // bottom edge
        ∀e u[e][0] <- a[];   // left ghosts
        ∀e u[e][B+1] <- b[]; // right ghosts
        ∀e u[0][e] <- c[];   // bottom ghosts
        ∀e u[B+1][e] <- d[]; // top ghosts
    }
}

// Sets each point to the mean of the four around it.
// The sums wait in v while u is still needed.
function update() {
    let n in [1, B+1);
    let m in [1, B+1);
    ∀n ∀m v[n-1][m-1] <- u[n-1][m] + u[n+1][m];
    ∀n ∀m v[n-1][m-1] <+- u[n][m-1];
    ∀n ∀m v[n-1][m-1] <+- u[n][m+1];
    ∀n ∀m u[n][m] <- v[n-1][m-1] * 0.25;
}

main {
    clock_control[0] <- 4; // starts the clock
    ∀sweep in [0, T) {
        stamp[0] <- clock[0];
        exchange();
        stamp[1] <- clock[0];
        update();
        stamp[2] <- clock[0];
    }
}
