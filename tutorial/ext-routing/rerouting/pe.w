// Each PE in turn tells all the others its news.

import bus;

xp param N, LATE;

sp socket line;

// Closes the color in each router that it passes.
u32 const TEARDOWN = 0x01c00000;

sp news[n=N];
sp heard[from=W][n=N];

let n in [0, N);

function speak() {
    ∀n line[] <- news[n];
    line[] <- control(TEARDOWN);
}

main {
    xp own = me; // read the register only once
    ∀n heard[own][n] <- news[n];

    // The last PE may be busy for a while.
    xp laps = me == W - 1 ? LATE : 0;
    while (laps > 0) laps -= 1;

    ∀turn in [0, W) {
        // As microthreads, so that the teardown
        // handler can run while they wait.
        [[uthread.enable(on)]] {
            if (turn == me) speak();
            else ∀n heard[turn][n] <- line[];
        }
    }
}
