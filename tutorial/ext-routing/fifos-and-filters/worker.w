// Takes every Hth reading, and adds up the inverses.

xp param H, ROOM;
xp param ID;    // this worker's number, from 0
xp param COUNT; // its readings, in all bursts

sp socket line;

// Counts 0, 1 … H-1 and round again. A wavelet
// reaches the core only while the count is 0.
filter mine[counter] = {
    .socket=line, .tick=wavelet,
    .limit=H-1, .maxpass=0, .state=(H-ID) % H
};

// The readings that have yet to be worked on.
sp store[n=ROOM];
sp fifo waiting = {.mem=store};

sp sum;

main {
    let n in [0, COUNT);
    parallel {
        // Keeps the input queue empty.
        ∀n waiting[] <- line[];

        [[uthread.enable(off)]]
        ∀n sum += 1.0 / waiting[];
    }
}
