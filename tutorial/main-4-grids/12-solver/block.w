// One B × B block of a plate, swept until the whole
// plate has settled.

xp param B;
sp param TOL;

sp socket a; // sends right
sp socket b; // sends left
sp socket c; // sends up
sp socket d; // sends down

import sum;

sp u[n=B+2][m=B+2]; // with ghost cells
sp v[n=B][m=B], change[n=B][m=B];
sp residual; // of this block
sp total;    // of all blocks
u16 sweeps;

u16 stamp[k=4];
u16 clock address(0x7b30);
u16 clock_control address(0x7b34);

function exchange() {
    let e in [1, B+1);
    parallel {
        ∀e a[] <- u[e][B];
        ∀e b[] <- u[e][1];
        ∀e c[] <- u[B][e];
        ∀e d[] <- u[1][e];
        ∀e u[e][0] <- a[];
        ∀e u[e][B+1] <- b[];
        ∀e u[0][e] <- c[];
        ∀e u[B+1][e] <- d[];
    }
}

let n in [0, B);
let m in [0, B);

// Sets each point to the mean of the four around it,
// and keeps how far it has moved.
function update() {
    ∀n ∀m v[n][m] <- u[n][m+1] + u[n+2][m+1];
    ∀n ∀m v[n][m] <+- u[n+1][m];
    ∀n ∀m v[n][m] <+- u[n+1][m+2];
    ∀n ∀m v[n][m] <- v[n][m] * 0.25;
    ∀n ∀m change[n][m] <- v[n][m] - u[n+1][m+1];
    ∀n ∀m u[n+1][m+1] <- v[n][m];
    sweeps += 1;
}

// Squares, so that rises and falls do not cancel.
function measure() {
    residual <- 0.0;
    ∀n ∀m residual <+- change[n][m] * change[n][m];
}

main {
    clock_control <- 4; // starts the clock
    total <- TOL; // not settled yet
    while (total >= TOL) {
        stamp[0] <- clock;
        exchange();
        stamp[1] <- clock;
        update();
        measure();
        stamp[2] <- clock;
        total <- all_reduce(residual);
        stamp[3] <- clock;
    }
}
