// Fills a and b, and checks all three loops, the
// scratch array, the rows of m and the listing.

wide param N, T, PREF, MAXL;

wide const SLOTS = max(PREF, MAXL); // of d
wide const HARDWARE_LOOPS = 1;

let i in [0, N);
let col in [0, 8);

function fill() {
    seed(13);
    ∀i {
        pe.a[i] <- 50 + random(100);
        pe.b[i] <- random(50);
    }
    ∀col pe.coef[col] <- col + 1;
}

function difference(wide i) {
    return initial.pe.a[i] - initial.pe.b[i];
}

function check_packing() {
    xp values[N], indices[N];
    wide kept = 0;
    ∀i if (difference(i) > T) {
        values[kept] <- difference(i);
        indices[kept] <- i;
        kept += 1;
    }
    print("kept", kept, "of", N);
    ∀loop in [0, 3) expect(pe.count[loop], kept);
    ∀i {
        expect(pe.val[i], values[i]);
        expect(pe.val2[i], values[i]);
        expect(pe.idx2[i], indices[i]);
        expect(pe.val3[i], values[i]);
    }
}

// Each slot of d keeps the last step that reached it.
function check_steps() {
    xp scratch[max(PREF, MAXL)];
    wide done = 0;
    while (done < N) {
        wide left = N - done;
        wide step = left <= MAXL ? left : min(PREF, left);
        print("a step of", step);
        ∀j in [0, step) scratch[j] <- difference(done + j);
        done += step;
    }
    ∀j in [0, SLOTS) expect(pe.d[j], scratch[j]);
    ∀j in [0, max(PREF, MAXL)) expect(pe.bystander[j], 0);
}

// The fifth call comes round to row 0 again.
function check_rows() {
    sp scales[] = {1 + 5, 2, 3, 4};
    ∀row in [0, 4) ∀col expect(pe.m[row][col],
        scales[row] * initial.pe.coef[col]);
}

function check() {
    expect_verdict("finished");
    if (!verdict_is("finished")) return;
    check_packing();
    check_steps();
    check_rows();

    // Each hardware loop ends in a jv.
    require(instructions("jv", 0, 0) == HARDWARE_LOOPS,
        "the listing has the hardware loops it should");

    interval("steps", pe.t[0], pe.t[1]);
    interval("indices", pe.t[2], pe.t[3]);
    interval("plain", pe.t[4], pe.t[5]);
}
