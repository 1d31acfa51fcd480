// Gives each worker a home, and checks the totals.

wide param W, N;

let x in [0, W);
let n in [0, N);

function fill() {
    ∀n head.place[n] <- n + 1;
    ∀x row.home[x] <- random(N) + 1;
}

function cost(wide x, wide n) {
    sp way = head.place[n] - initial.row.home[x];
    return way * way;
}

function check() {
    expect_verdict("finished");
    if (!verdict_is("finished")) return;

    ∀x ∀n expect(row.place[x][n], n + 1);

    // From the right, to round as the chain does.
    ∀n {
        sp total = 0.0;
        ∀x total <- total + cost(W-1-x, n);
        expect(head.total[n], total);
    }

    ∀x {
        interval("broadcast", row.stamp[x][0],
            row.stamp[x][1]);
        interval("reduction", row.stamp[x][2],
            row.stamp[x][3]);
    }
}
