// Each product must be a value times its weight.

wide param N;

let i in [0, N);

function fill() {
    ∀i store.v[i] <- 10 + random(90);
    ∀i store.w[i] <- 2 + random(8);
}

function check() {
    expect_verdict("finished");
    ∀i expect(scale.product[i],
        initial.store.v[i] * initial.store.w[i]);
}
