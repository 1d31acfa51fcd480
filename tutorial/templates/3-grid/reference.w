// Runs on the host: fills the inputs, and checks the results.
wide param W, H, N;

let x in [0, W);
let y in [0, H);
let n in [0, N);

function fill() {
    ∀y ∀n heads.values[y][n] <- random(100);
}

function check() {
    expect_verdict("finished");
    ∀y ∀x ∀n expect(grid.got[y][x][n], heads.values[y][n]);
}
