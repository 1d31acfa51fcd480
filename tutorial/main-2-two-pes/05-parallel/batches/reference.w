// The store must get back x * x - 1 for each x.

wide param N;

let b in [0, 8);
let n in [0, N);

function fill() {
    ∀b ∀n store.fresh[b][n] <- 2 + random(8);
}

function check() {
    expect_verdict("finished");
    ∀b ∀n {
        sp given = initial.store.fresh[b][n];
        expect(store.results[b][n], given*given - 1.0);
    }
}
