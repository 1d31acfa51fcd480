// The receiver must have the values, in order.

wide param N;

let n in [0, N);

function fill() {
    ∀n first.values[n] <- 10 * (n + 1) + random(10);
}

function check() {
    expect_verdict("finished");
    ∀n expect(last.got[n], initial.first.values[n]);

    // Both counters start in the same cycle.
    if (verdict_is("finished"))
        interval("trip", first.began, last.ended);
}
