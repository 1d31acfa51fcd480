// Gives each PE a list, and checks that every item
// reaches its place in all eight neighbours.

wide param W, H, CAP, OPEN;

let y in [0, H);
let x in [0, W);

// The hundreds tell which PE an item came from.
function item(wide x, wide y, wide j) {
    return 100 * (y*W + x + 1) + j;
}

function fill() {
    ∀y ∀x grid.n_own[y][x][0] <- random(CAP+1);

    // The extremes: three full lists side by side
    // make the longest message, and one is empty.
    ∀x if (x < 3) grid.n_own[0][x][0] <- CAP;
    grid.n_own[H-1][W-1][0] <- 0;

    ∀y ∀x ∀j in [0, grid.n_own[y][x][0])
        grid.own[y][x][j] <- item(x, y, j);
}

// The message that is expected next.
sp message[3*CAP];
wide length;

function append(wide x, wide y) {
    if (x < 0 || x >= W || y < 0 || y >= H) return;
    ∀j in [0, initial.grid.n_own[y][x][0]) {
        message[length] <- initial.grid.own[y][x][j];
        length += 1;
    }
}

function x_message(wide x, wide y) {
    length <- 0;
    append(x, y);
}

function y_message(wide x, wide y) {
    x_message(x, y);
    append(x-1, y);
    append(x+1, y);
}

let k in [0, length);

function check_x_pass(wide x, wide y) {
    x_message(x-1, y);
    expect(grid.cnt[y][x][0], length);
    ∀k expect(grid.left[y][x][k], message[k]);
    x_message(x+1, y);
    expect(grid.cnt[y][x][1], length);
    ∀k expect(grid.right[y][x][k], message[k]);
}

function check_y_pass(wide x, wide y) {
    y_message(x, y-1);
    expect(grid.cnt[y][x][2], length);
    ∀k expect(grid.below[y][x][k], message[k]);
    y_message(x, y+1);
    expect(grid.cnt[y][x][3], length);
    ∀k expect(grid.above[y][x][k], message[k]);
}

function check() {
    ∀y ∀x check_x_pass(x, y);
    if (OPEN) {
        expect_verdict("finished");
        ∀y ∀x check_y_pass(x, y);
    } else {
        // Nothing may get through a closed color.
        expect_verdict("starved");
        ∀y ∀x ∀side in [2, 4)
            expect(grid.cnt[y][x][side], -1);
    }
}
