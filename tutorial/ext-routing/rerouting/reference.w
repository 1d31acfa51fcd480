// Checks that every PE has heard everyone's news.

wide param W, N;

let x in [0, W);
let from in [0, W);
let n in [0, N);

function fill() {
    // In short news, the tens name the speaker.
    ∀x ∀n row.news[x][n] <- 10*(x+1) + n;
}

function check() {
    expect_verdict("finished");
    ∀x ∀from ∀n expect(row.heard[x][from][n],
        initial.row.news[from][n]);
}
