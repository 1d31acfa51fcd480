wide param N;

// The PEs are numbered in the order of the ring.
wide const PES = 6;

let p in [0, PES);
let n in [0, N);

function fill() {
    ∀p ∀n ring.mine[p][n] <- 100 * p + n + 1;
}

// Tells whether a stuck ring got as far as reading.
// No value that is sent is 0.
function report_progress() {
    wide received = 0;
    ∀p ∀n received += ring.theirs[p][n] != 0;
    if (received == 0) print("No PE has received a value.");
    else print("Some values were received.");
}

function check() {
    expect_verdict("finished");
    if (!verdict_is("finished")) {
        report_progress();
        return;
    }

    ∀p ∀n expect(ring.theirs[(p+1) % PES][n],
        initial.ring.mine[p][n]);
}
