// Puts a 1 in the middle cell, and checks the row
// against the same sums in one undivided array.

wide param W, T;

let x in [0, W);

// With a column of zeros for each moat.
sp triangle[T+1][W+2];

function fill() {
    row.sums[W/2][0][0] <- 1.0;
}

function check() {
    expect_verdict("finished");
    if (!verdict_is("finished")) return;

    triangle[0][W/2+1] <- 1.0;
    ∀t in [0, T) ∀x triangle[t+1][x+1] <-
        triangle[t][x] + triangle[t][x+2];

    ∀x ∀t in [0, T+1)
        expect(row.sums[x][t][0], triangle[t][x+1]);

    // A sum cannot tell its two terms apart.
    ∀x expect(row.left[x], triangle[T-1][x]);
    ∀x expect(row.right[x], triangle[T-1][x+2]);
}
