// The collector must have both lists, the near first.

wide param N;

let i in [0, N);

function fill() {
    ∀i near.results[i] <- 100 + random(100);
    ∀i far.results[i] <- 200 + random(100);
}

function check() {
    expect_verdict("finished");
    ∀i expect(collector.got[i], initial.near.results[i]);
    ∀i expect(collector.got[N+i], initial.far.results[i]);
}
