// Takes from y its part along x, for two vectors that are spread over the grid, N values to a PE.
// That needs x·y and x·x on every PE. The sums run right along each row, then up the last column,
// and the totals spread back from the top right corner.
import itinerary;

xp param N, ROUNDS;
sp socket bus;

sp x[n=N], y[n=N];
sp dots[round=ROUNDS][which=2];

let i in [0, N);
let k in [0, 2);

function ends_row() { return column == W - 1; }
function ends_column() { return row == H - 1; }

function plan_legs() {
    if (column > 0) plan(FROM_L | TO_C);
    if (!ends_row()) plan(FROM_C | TO_R);
    if (ends_row() && row > 0) plan(FROM_D | TO_C);
    if (ends_row() && !ends_column()) plan(FROM_C | TO_U);

    u16 onward = TO_C | (column > 0 ? TO_L : 0) | (ends_row() && row > 0 ? TO_D : 0);
    plan(onward | (!ends_row() ? FROM_R : ends_column() ? FROM_C : FROM_U));
}

// Microthreads move the values, so that the teardown handler can run while the program waits.
function sum_over_grid(sp sums[2]) {
    [[uthread.enable(on)]] {
        if (column > 0) ∀k sums[k] ←̟ bus[];
        if (ends_row() && row > 0) ∀k sums[k] ←̟ bus[];
        ∀k bus[] ← sums[k];
        bus[] ← control(TEARDOWN);
        ∀k sums[k] ← bus[];
    }
}

main {
    plan_legs();
    open();
    // Rounding leaves a little of x in y, which the later rounds take out.
    round ∈ [0, ROUNDS) {
        ∀i dots[round][0] = ∑ x[i] * y[i];
        ∀i dots[round][1] = ∑ x[i] * x[i];
        sum_over_grid(dots[round]);
        sp along = -dots[round][0] / dots[round][1];
        ∀i y[i] ←̟ along * x[i];
    }
}
