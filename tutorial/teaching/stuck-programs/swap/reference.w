// Each PE must end up with the other's values.

wide param N;

let i in [0, N);

function fill() {
    ∀i left.mine[i] <- 1 + random(99);
    ∀i right.mine[i] <- 1 + random(99);
}

function check() {
    expect_verdict("finished");
    ∀i expect(left.theirs[i], initial.right.mine[i]);
    ∀i expect(right.theirs[i], initial.left.mine[i]);

    if (left.sent[0] + right.sent[0] > 0)
        print("values were sent");
    else print("nothing was sent");
}
