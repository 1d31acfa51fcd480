// Starts a glider, or a random soup, and plays the
// same game on one undivided board.

wide param B, W, H, T, SOUP;

let i in [0, H*B);
let j in [0, W*B);

// With a dead border, now and one step earlier.
xp now[H*B+2][W*B+2];
xp before[H*B+2][W*B+2];

// Its lowest row comes first.
xp glider[3][3] = {{0, 1, 0}, {0, 0, 1}, {1, 1, 1}};

function fill() {
    ∀i ∀j {
        xp alive = random(100) < SOUP;
        if (SOUP == 0 && i < 3 && j < 3)
            alive <- glider[i][j];
        grid.cell[i/B][j/B][i%B+1][j%B+1] <- alive;
    }
}

function lives(xp alive, xp neighbours) {
    if (alive && neighbours == 2) return 1;
    return neighbours == 3;
}

function step() {
    ∀i ∀j before[i+1][j+1] <- now[i+1][j+1];
    ∀i ∀j {
        xp alive = before[i+1][j+1], around = -alive;
        ∀k in [0, 3) ∀l in [0, 3)
            around += before[i+k][j+l];
        now[i+1][j+1] <- lives(alive, around);
    }
}

function check() {
    expect_verdict("finished");
    if (!verdict_is("finished")) return;

    ∀i ∀j now[i+1][j+1] <-
        initial.grid.cell[i/B][j/B][i%B+1][j%B+1];
    ∀t in [0, T) step();
    ∀i ∀j expect(grid.cell[i/B][j/B][i%B+1][j%B+1],
        now[i+1][j+1]);

    ∀y in [0, H) ∀x in [0, W) {
        interval("exchange", grid.stamp[y][x][0],
            grid.stamp[y][x][1]);
        interval("update", grid.stamp[y][x][1],
            grid.stamp[y][x][2]);
    }
}
