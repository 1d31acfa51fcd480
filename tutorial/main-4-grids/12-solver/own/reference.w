// Sows a number in every other block, and checks how
// far each has spread.

wide param B, W, H, T;

let y in [0, H);
let x in [0, W);
let n in [1, B+1);
let m in [1, B+1);

// The undivided field, with a border of zeros.
sp u[H*B+2][W*B+2];
sp next[H*B+2][W*B+2];

function update() {
    let i in [1, H*B+1);
    let j in [1, W*B+1);
    ∀i ∀j next[i][j] <- max(u[i][j], max(
        max(u[i][j-1], u[i][j+1]),
        max(u[i-1][j], u[i+1][j])));
    ∀i ∀j u[i][j] <- next[i][j];
}

function fill() {
    ∀y ∀x if ((x + y) % 2 == 1)
        grid.u[y][x][1+random(B)][1+random(B)]
            <- 10 * (2 + random(8));
}

function check() {
    expect_verdict("finished");
    ∀y ∀x ∀n ∀m
        u[y*B+n][x*B+m] <- initial.grid.u[y][x][n][m];
    ∀t in [0, T) update();
    ∀y ∀x ∀n ∀m
        expect(grid.u[y][x][n][m], u[y*B+n][x*B+m]);
}
