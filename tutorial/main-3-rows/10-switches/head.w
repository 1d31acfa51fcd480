// Deals N values to each of W workers, and gathers
// their results.

xp param W, N;

sp socket deal, reply;

// Tells each router that it enters to advance its
// switch, and to keep it from the core.
u32 const ADVANCE = 0x09409249;

sp given[x=W][n=N];
sp got[x=W][n=N];

let x in [0, W);
let n in [0, N);

main {
    ∀x {
        ∀n deal[] <- given[x][n];
        deal[] <- control(ADVANCE);
    }
    ∀x ∀n got[x][n] <- reply[];
}
