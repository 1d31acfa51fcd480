wide param N;

let n in [0, N);

function fill() {
    ∀n boss.job[n] <- n + 1;
}

function check() {
    expect_verdict("finished");
    if (!verdict_is("finished")) return;

    // A cancelled job is stored as it came.
    ∀n expect(worker.result[n],
        n < worker.done ? 1.0 / boss.job[n] : boss.job[n]);
    expect(worker.alarm, 0x80000000);
    print("jobs done:", worker.done, "of", N);
    interval("alarm", boss.raised, worker.heard);
}
