// Each total must be 100 more than its value.

wide param N;

let i in [0, N);

function fill() {
    ∀i source.values[i] <- 1 + random(99);
}

function check() {
    expect_verdict("finished");
    ∀i expect(sink.totals[i], 100 + initial.source.values[i]);
}
