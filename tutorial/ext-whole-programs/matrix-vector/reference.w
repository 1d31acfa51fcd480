// Small whole numbers, so that every order of
// adding gives the same bits.

wide param B, W, H, V;

let y in [0, H);
let x in [0, W);
let n in [0, B);
let m in [0, B);
let v in [0, V);

// Large near the diagonal, and unlike its mirror.
function entry(wide i, wide j) {
    if (j > i + 2 || j < i - 3) return random(2);
    return j > i ? -4 : 6 - (i - j);
}

function fill() {
    ∀y ∀x ∀n ∀m
        grid.a[y][x][n][m] <- entry(y*B+n, x*B+m);
    ∀x ∀v ∀m top.x[x][v][m] <- 1 + random(3);
}

function check() {
    expect_verdict("finished");
    if (!verdict_is("finished")) return;

    ∀y ∀v ∀n {
        sp total;
        ∀x ∀m total <+- initial.grid.a[y][x][n][m]
            * initial.top.x[x][v][m];
        expect(side.y[y][v][n], total);
    }

    ∀y ∀x {
        interval("multiply", grid.stamp[y][x][0],
            grid.stamp[y][x][1]);
        interval("add", grid.stamp[y][x][1],
            grid.stamp[y][x][2]);
    }
}
