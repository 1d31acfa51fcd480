// Two listeners want all the values, and one a few.

wide param N, FEW;

let i in [0, N);

function fill() {
    ∀i speaker.values[i] <- 1 + random(99);
}

function check() {
    expect_verdict("finished");
    ∀i {
        sp value = initial.speaker.values[i];
        expect(first.got[i], value);
        if (i < FEW) expect(second.got[i], value);
        expect(third.got[i], value);
    }
}
