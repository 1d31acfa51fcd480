// Checks that each box has its own letters, only.

wide param BOXES, LETTERS;

let n in [0, LETTERS);

function fill() {
    ∀n head.letter[n] <- 101 + n;
    ∀n head.to[n] <- random(BOXES);
    head.to[0] <- min(1, BOXES - 1);
    head.to[1] <- BOXES - 1;
}

function is_for(wide n, wide x) {
    return initial.head.to[n] == x;
}

function check() {
    expect_verdict("finished");
    ∀x in [0, BOXES) {
        wide count = 0;
        ∀n if (is_for(n, x)) {
            expect(row.got[x][count], 101 + n);
            count += 1;
        }
        expect(row.count[x], count);
    }
}
