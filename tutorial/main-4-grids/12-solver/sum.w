// A sum over all blocks, of which each gets a copy.
// It borrows b and d, which are idle just then.

xp param W, H;

sp socket all;

// The blocks lie from (1, 1) to (W, H).
xp row address(0x7c45);
xp column address(0x7c46);

function all_reduce(sp mine) -> sp {
    // Leftwards along every row.
    if (column < W) mine += b[];
    if (column > 1) {
        b[] <- mine;
    } else {
        // Down the first column.
        if (row < H) mine += d[];
        if (row > 1) d[] <- mine;
        else all[] <- mine; // the corner has it all
    }
    return all[];
}
