// Checks that each worker got its own share, and
// that the results came back in the same order.

wide param W, N;

let x in [0, W);
let n in [0, N);

function fill() {
    // In a short share, the tens name the worker.
    ∀x ∀n head.given[x][n] <- 10*(x+1) + n + 1;
}

function check() {
    expect_verdict("finished");
    ∀x ∀n {
        sp value = initial.head.given[x][n];
        expect(row.share[x][n], value);
        expect(head.got[x][n], value * 10.0);
    }
}
