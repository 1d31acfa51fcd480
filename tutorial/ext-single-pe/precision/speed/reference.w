// Small whole numbers, whose squares all types hold.

wide param N;

let i in [0, N);

function fill() {
    ∀i {
        wide x = random(16);
        pe.single[i] <- x;
        pe.half[i] <- x;
        pe.brain[i] <- x;
    }
}

function check() {
    expect_verdict("finished");
    ∀i {
        sp x = initial.pe.single[i];
        expect(pe.single[i], x * x);
        expect(pe.half[i], x * x);
        expect(pe.brain[i], x * x);
    }
    interval("sp", pe.stamp[0], pe.stamp[1]);
    interval("hp", pe.stamp[1], pe.stamp[2]);
    interval("ep", pe.stamp[2], pe.stamp[3]);
}
