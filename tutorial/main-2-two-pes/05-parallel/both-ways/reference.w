// Both neighbours must have the values.

wide param N;

let n in [0, N);

function fill() {
    ∀n middle.values[n] <- 1 + random(99);
}

function check() {
    expect_verdict("finished");
    if (!verdict_is("finished")) return;

    ∀n expect(left.got[n], initial.middle.values[n]);
    ∀n expect(right.got[n], initial.middle.values[n]);
    interval("round", middle.stamp[0],
        middle.stamp[1]);
}
