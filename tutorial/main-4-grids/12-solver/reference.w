// Makes as many sweeps as the blocks did, on one
// undivided plate, and checks that they were enough.

wide param B, W, H, TOL;

let y in [0, H);
let x in [0, W);
let n in [1, B+1);
let m in [1, B+1);

// With the rim, now and one sweep earlier.
sp now[H*B+2][W*B+2];
sp before[H*B+2][W*B+2];

function fill() {
    // The plate starts cold, but not evenly so.
    ∀y ∀x ∀n ∀m grid.u[y][x][n][m] <- random(2);
}

function sweep() {
    let i in [1, H*B+1);
    let j in [1, W*B+1);
    ∀i ∀j before[i][j] <- now[i][j];
    ∀j before[H*B+1][j] <- 100.0;
    ∀i ∀j now[i][j] <- 0.25 * (before[i-1][j]
        + before[i+1][j] + before[i][j-1]
        + before[i][j+1]);
}

function residual() -> sp {
    sp squares = 0.0;
    ∀i in [1, H*B+1) ∀j in [1, W*B+1) {
        sp change = now[i][j] - before[i][j];
        squares += change * change;
    }
    return squares;
}

function check() {
    expect_verdict("finished");
    if (!verdict_is("finished")) return;

    wide sweeps = grid.sweeps[0][0];
    ∀y ∀x ∀n ∀m now[y*B+n][x*B+m] <-
        initial.grid.u[y][x][n][m];
    ∀t in [0, sweeps) sweep();

    // The grid adds in another order, so its total
    // may differ a little.
    sp left = residual(), slack = 0.001 * left;
    print(sweeps, "sweeps leave a residual of", left);
    require(left - slack < TOL,
        "the plate's residual is under TOL");

    ∀y ∀x {
        ∀n ∀m expect(grid.u[y][x][n][m],
            now[y*B+n][x*B+m]);
        sp error = grid.total[y][x] - left;
        require(max(error, -error) <= slack,
            "every block has the plate's residual");

        interval("exchange", grid.stamp[y][x][0],
            grid.stamp[y][x][1]);
        interval("compute", grid.stamp[y][x][1],
            grid.stamp[y][x][2]);
        interval("sum", grid.stamp[y][x][2],
            grid.stamp[y][x][3]);
    }
}
