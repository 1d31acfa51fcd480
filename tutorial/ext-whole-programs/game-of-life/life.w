// One B × B block of the Game of Life, for T steps.

xp param B, T;

sp socket a; // sends right
sp socket b; // sends left
sp socket c; // sends up
sp socket d; // sends down

// 1 is alive and 0 is dead. With ghost cells.
sp cell[n=B+2][m=B+2];

sp three[n=B+2][m=B]; // a cell, left and right
sp nine[n=B][m=B];    // its whole 3 × 3 square
sp eight[n=B][m=B];   // the same without itself
u1 lives[n=B][m=B], also[n=B][m=B];

u16 stamp[k=3];
u16 clock address(0x7b30);
u16 clock_control address(0x7b34);

let e in [1, B+1); // along an edge
let f in [0, B+2); // and its two ghost cells too

function exchange() {
    parallel {
        ∀e a[] <- cell[e][B];
        ∀e b[] <- cell[e][1];
        ∀e cell[e][0] <- a[];
        ∀e cell[e][B+1] <- b[];
    }
    // The rows now end in the neighbours' cells.
    parallel {
        ∀f c[] <- cell[B][f];
        ∀f d[] <- cell[1][f];
        ∀f cell[0][f] <- c[];
        ∀f cell[B+1][f] <- d[];
    }
}

let n in [0, B);
let m in [0, B);

function count() {
    ∀f ∀m three[f][m] <- cell[f][m] + cell[f][m+1];
    ∀f ∀m three[f][m] <+- cell[f][m+2];
    ∀n ∀m nine[n][m] <- three[n][m] + three[n+1][m];
    ∀n ∀m nine[n][m] <+- three[n+2][m];
    ∀n ∀m eight[n][m] <- nine[n][m] - cell[n+1][m+1];
}

// A cell lives if either count is 3.
function decide() {
    ∀n ∀m lives[n][m] <- nine[n][m] == 3;
    ∀n ∀m also[n][m] <- eight[n][m] == 3;
    ∀n ∀m lives[n][m] <- lives[n][m] | also[n][m];
    ∀n ∀m cell[n+1][m+1] <- lives[n][m];
}

main {
    clock_control <- 4; // starts the clock
    ∀step in [0, T) {
        stamp[0] <- clock;
        exchange();
        stamp[1] <- clock;
        count();
        decide();
        stamp[2] <- clock;
    }
}
