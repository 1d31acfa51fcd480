// The sink must have the source's values, in order.

wide param N;

let i in [0, N);

function fill() {
    ∀i source.values[i] <- 1 + random(99);
}

function check() {
    expect_verdict("finished");
    ∀i expect(sink.got[i], initial.source.values[i]);
}
