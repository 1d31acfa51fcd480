wide param N;

let n in [0, N);

// The messages differ, so a mix-up would show.
function fill() {
    ∀n left.mine[n] <- n + 1;
    ∀n right.mine[n] <- -(n + 1);
}

function check() {
    expect_verdict("finished");
    if (!verdict_is("finished")) return;

    ∀n expect(left.theirs[n], initial.right.mine[n]);
    ∀n expect(right.theirs[n], initial.left.mine[n]);
}
