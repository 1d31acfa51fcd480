wide param N;

let n in [0, N);

function fill() {
    ∀n from.values[n] <- n + 1;
}

function check() {
    expect_verdict("finished");
    if (!verdict_is("finished")) return;

    ∀n expect(to.got[n], n + 1);
    interval("trip", from.began, to.done);
}
