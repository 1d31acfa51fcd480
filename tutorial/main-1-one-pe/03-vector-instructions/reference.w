// Makes up two sounds, and checks their mix.

wide param N;

let i in [0, N);

function fill() {
    ∀i pe.voice[i] <- 20 + random(30);
    ∀i pe.music[i] <- 50 + random(70);
}

function check() {
    expect_verdict("finished");
    ∀i expect(pe.mix[i], min(120,
        initial.pe.voice[i] + initial.pe.music[i]));

    // Each is the time from one reading to the next.
    interval("copy", pe.stamp[0], pe.stamp[1]);
    interval("add", pe.stamp[1], pe.stamp[2]);
    interval("cap", pe.stamp[2], pe.stamp[3]);
}
