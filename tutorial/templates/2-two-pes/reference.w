// Runs on the host: fills the inputs, and checks the results.
wide param N;

let n in [0, N);

function fill() {
    ∀n left.values[n] <- random(100);
}

function check() {
    expect_verdict("finished");
    ∀n expect(right.got[n], left.values[n]);
}
