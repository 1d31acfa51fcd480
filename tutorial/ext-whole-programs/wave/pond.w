// One B × B block of a pond, moved on by T ticks.

xp param B, W, H, T;

sp socket a; // sends right
sp socket b; // sends left
sp socket c; // sends up
sp socket d; // sends down

// The water's height, with ghost cells, and how
// fast it is rising.
sp u[n=B+2][m=B+2];
sp rise[n=B][m=B];

// The square of the wave's speed, in points a tick.
sp const PULL = 0.4;

xp row address(0x7c45), column address(0x7c46);
u16 stamp[k=3];
u16 clock address(0x7b30);
u16 clock_control address(0x7b34);

let n in [1, B+1);
let m in [1, B+1);

// At a bank there is no neighbour, and the ghost
// cells stay 0.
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

// Water is pulled towards its neighbours' height.
sp gap[n=B][m=B];

function tick() {
    ∀n ∀m gap[n-1][m-1] <- u[n][m] * -4.0;
    ∀n ∀m gap[n-1][m-1] <+- u[n-1][m];
    ∀n ∀m gap[n-1][m-1] <+- u[n+1][m];
    ∀n ∀m gap[n-1][m-1] <+- u[n][m-1];
    ∀n ∀m gap[n-1][m-1] <+- u[n][m+1];
    ∀n ∀m rise[n-1][m-1] <+- gap[n-1][m-1] * PULL;
    ∀n ∀m u[n][m] <+- rise[n-1][m-1];
}

main {
    clock_control <- 4; // starts the clock
    ∀t in [0, T) {
        stamp[0] <- clock;
        exchange();
        stamp[1] <- clock;
        tick();
        stamp[2] <- clock;
    }
}
