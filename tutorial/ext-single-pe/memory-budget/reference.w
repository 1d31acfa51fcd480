// The samples are small, so that the sum is exact in
// any order.

wide param N;

let n in [0, N);

function fill() {
    ∀n tape.samples[n] <- 1 + random(20);
}

function check() {
    expect_verdict("finished");
    wide sum;
    ∀n {
        wide sample = initial.tape.samples[n];
        sum += sample * sample;
    }
    expect(meter.energy, sum);
}
