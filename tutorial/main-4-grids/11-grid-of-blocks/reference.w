// Fills the field, and checks the grid against the
// same sweeps over one undivided array.

wide param B, W, H, T;

let y in [0, H);
let x in [0, W);
let n in [1, B+1);
let m in [1, B+1);

// The field with a border of zeros, now and one
// sweep earlier.
sp now[H*B+2][W*B+2];
sp before[H*B+2][W*B+2];

function fill() {
    ∀y ∀x ∀n ∀m grid.u[y][x][n][m] <- (sp) random(64);
}

function sweep() {
    let i in [1, H*B+1);
    let j in [1, W*B+1);
    ∀i ∀j before[i][j] <- now[i][j];
    // Added in the kernel's order, to round alike.
    ∀i ∀j now[i][j] <- 0.25 * (before[i-1][j]
        + before[i+1][j] + before[i][j-1] + before[i][j+1]);
}

function check() {
    expect_verdict("finished");
    if (!verdict_is("finished")) return;

    ∀y ∀x ∀n ∀m now[y*B+n][x*B+m] <- initial.grid.u[y][x][n][m];
    ∀t in [0, T) sweep();

    ∀y ∀x {
        ∀n ∀m expect(grid.u[y][x][n][m], now[y*B+n][x*B+m]);

        // Ghost cells were filled before the last update.
        ∀n expect(grid.u[y][x][n][0], before[y*B+n][x*B]);
        ∀n expect(grid.u[y][x][n][B+1], before[y*B+n][x*B+B+1]);
        ∀m expect(grid.u[y][x][0][m], before[y*B][x*B+m]);
        ∀m expect(grid.u[y][x][B+1][m], before[y*B+B+1][x*B+m]);

        // Nothing writes the four corners.
        ∀i in [0, 2) ∀j in [0, 2)
            expect(grid.u[y][x][i*(B+1)][j*(B+1)],
                initial.grid.u[y][x][i*(B+1)][j*(B+1)]);

        interval("exchange", grid.stamp[y][x][0], grid.stamp[y][x][1]);
        interval("update", grid.stamp[y][x][1], grid.stamp[y][x][2]);
    }
}
