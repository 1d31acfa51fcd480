// The caller must have each station's reading.

function fill() {
    first.reading[0] <- 100 + random(100);
    second.reading[0] <- 200 + random(100);
    third.reading[0] <- 300 + random(100);
}

function check() {
    expect_verdict("finished");
    expect(caller.replies[0], initial.first.reading[0]);
    expect(caller.replies[1], initial.second.reading[0]);
    expect(caller.replies[2], initial.third.reading[0]);
}
