// Keeps each a[i] - b[i] that is above T, packed at
// the front of an array. It does so in three ways.

xp param N, T;
xp param PREF, MAXL; // the usual and the longest step

xp a[n=N], b[n=N];
xp val[n=N], val2[n=N], idx2[n=N], val3[n=N];
xp count[n=3];

// Scratch arrays hold one step.
xp const LONGEST = max(PREF, MAXL);
xp d[n=LONGEST];
xp bystander[n=LONGEST]; // must stay 0
u1 keep[n=LONGEST];

u16 t[n=6];
u16 clock[1] address(0x7b30);
u16 clock_control[1] address(0x7b34);

let i in [0, N);

// Loop 1: each line runs over a whole step at once.
function pack_in_steps() {
    iterator wv = ∀i val[i];
    xp first = wv.base;
    t[0] <- clock[0];
    [[vectorize.pref_len(PREF),
      vectorize.max_len(MAXL),
      vectorize.iter(j)]] // j is the lane
    ∀i {
        d[j] <- a[i] - b[i];       // subtract
        keep[j] <- d[j] > T;       // compare
        if (keep[j]) wv[] <- d[j]; // pack
    }
    t[1] <- clock[0];
    count[0] <- wv.base - first;
}

// Loop 2: the same, noting where each came from.
function pack_with_indices() {
    iterator wv2 = ∀i val2[i];
    iterator wi2 = ∀i idx2[i];
    xp first = wv2.base;
    t[2] <- clock[0];
    [[vectorize.pref_len(PREF),
      vectorize.max_len(MAXL),
      vectorize.iter(j)]]
    ∀i {
        d[j] <- a[i] - b[i];
        keep[j] <- d[j] > T;
        if (keep[j]) {
            wv2[] <- d[j];
            wi2[] <- i;
        }
    }
    t[3] <- clock[0];
    count[1] <- wv2.base - first;
}

// Loop 3: one element at a time.
function pack_plainly() {
    xp kept = 0;
    t[4] <- clock[0];
    ∀i {
        xp difference = a[i] - b[i];
        if (difference > T) {
            val3[kept] <- difference;
            kept += 1;
        }
    }
    t[5] <- clock[0];
    count[2] <- kept;
}

// Outside every function, a cursor keeps its place
// from call to call. This one goes round and round m.
sp coef[n=8];
sp m[r=4][n=8];
let col in [0, 8);
iterator walk =
    ∀lap in [0, ∞) ∀row in [0, 4) ∀col m[row][col];

function add_row(sp scale) {
    ∀col walk[] <+- scale * coef[col];
}

main {
    clock_control[0] <- 4; // starts the clock
    pack_in_steps();
    pack_with_indices();
    pack_plainly();
    ∀call in [1, 6) add_row(call);
}
