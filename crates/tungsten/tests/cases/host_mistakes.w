wide param N;
socket out;                     // error: kernel-only
xp pinned address(0x100);       // error: kernel-only
sp copy[N];

function fill() {
    row.cell[0][0] <- 1;        // error: unknown-name
    copy[0] <- initial.row.cells[0][0]; // error: misplaced
    expect_verdict("finished"); // error: misplaced
}

function check() {
    row.cells[0][0] <- 1;       // error: read-only
    expect(copy[0], 1);         // error: not-a-symbol
    expect(row.cells[0], 1);    // error: not-a-value
    require(1, 2);              // error: type-mismatch
    expect_verdict("starving"); // error: unknown-verdict
    seed();                     // error: argument-count
}
