// Makes one PE late in each round, and checks that
// nobody goes on before all have come.

wide param W, ROUNDS;

let x in [0, W);
let r in [0, ROUNDS);

function fill() {
    ∀x ∀n in [0, 80) row.item[x][n] <- random(10);
    ∀x ∀r row.load[x][r] <- 5 + random(20);
    ∀r row.load[(r+1) % W][r] <- 80;
}

function check() {
    expect_verdict("finished");
    if (!verdict_is("finished")) return;

    // All the clocks start in the same cycle.
    ∀r {
        wide last = 0;
        ∀x last <- max(last, row.came[x][r]);
        ∀x require(row.went[x][r] > last,
            "every PE waits for the last one");
    }
    ∀x {
        sp sum = 0.0;
        ∀r ∀n in [0, row.load[x][r])
            sum += row.item[x][n];
        expect(row.sum[x], sum);
    }
}
