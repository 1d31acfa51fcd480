// The adder must have every reading, and their sum.

wide param N;

let i in [0, N);

function fill() {
    ∀i sensor.readings[i] <- 1 + random(99);
}

function check() {
    expect_verdict("finished");
    sp sum;
    ∀i sum += initial.sensor.readings[i];
    ∀i expect(adder.got[i], initial.sensor.readings[i]);
    expect(adder.total[0], sum);
}
