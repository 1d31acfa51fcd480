// Drops a stone into the pond, and checks the grid
// against the same ticks on one undivided array.

wide param B, W, H, T;

let y in [0, H);
let x in [0, W);
let n in [1, B+1);
let m in [1, B+1);

sp const PULL = 0.4;

// With a border of zeros.
sp u[H*B+2][W*B+2];
sp rise[H*B+2][W*B+2];

// A smooth hump, towards the lower left.
function hump(wide i, wide j) {
    wide up = i - H*B/3, across = j - W*B/3;
    sp near = max(0, 25 - up*up - across*across);
    return near * near / 64.0;
}

function fill() {
    ∀y ∀x ∀n ∀m
        pond.u[y][x][n][m] <- hump(y*B+n, x*B+m);
}

function tick() {
    let i in [1, H*B+1);
    let j in [1, W*B+1);
    // Added in the kernel's order, to round alike.
    ∀i ∀j rise[i][j] <+- PULL * (u[i][j] * -4.0
        + u[i-1][j] + u[i+1][j]
        + u[i][j-1] + u[i][j+1]);
    ∀i ∀j u[i][j] <+- rise[i][j];
}

function check() {
    expect_verdict("finished");
    if (!verdict_is("finished")) return;

    ∀y ∀x ∀n ∀m
        u[y*B+n][x*B+m] <- initial.pond.u[y][x][n][m];
    ∀t in [0, T) tick();

    ∀y ∀x {
        ∀n ∀m {
            // Another order of sums rounds otherwise.
            sp off = pond.u[y][x][n][m] - u[y*B+n][x*B+m];
            require(max(off, -off) < 0.001,
                "every height is right to within 0.001");
        }
        interval("exchange", pond.stamp[y][x][0],
            pond.stamp[y][x][1]);
        interval("tick", pond.stamp[y][x][1],
            pond.stamp[y][x][2]);
    }
}
