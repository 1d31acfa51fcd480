// Runs on the host: fills the inputs, and checks the results.
wide param N;

let n in [0, N);

function fill() {
    ∀n pe.x[n] <- random(10);
}

function check() {
    expect_verdict("finished");
    ∀n expect(pe.y[n], pe.x[n] * pe.x[n]);
}
