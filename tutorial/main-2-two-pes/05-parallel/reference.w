// Each of the three jobs must have been done.

wide param N;

let n in [0, N);

function fill() {
    ∀n worker.last[n] <- 100 + random(100);
    ∀n worker.this[n] <- 2 + random(8);
    ∀n store.fresh[n] <- 1 + random(9);
}

function check() {
    expect_verdict("finished");
    if (!verdict_is("finished")) return;

    ∀n {
        sp was = initial.worker.this[n];
        expect(worker.this[n], was * was);
        expect(worker.next[n], initial.store.fresh[n]);
        expect(store.results[n],
            initial.worker.last[n]);
    }
    interval("round", worker.stamp[0],
        worker.stamp[1]);
}
