wide param N;

let n in [0, N);

// The messages differ, so a mix-up would show.
function fill() {
    ∀n from_a.values[n] <- n + 1;
    ∀n from_b.values[n] <- -(n + 1);
}

function check() {
    expect_verdict("finished");
    if (!verdict_is("finished")) return;

    ∀n expect(to_a.got[n], from_a.values[n]);
    ∀n expect(to_b.got[n], from_b.values[n]);
    interval("a", from_a.began, to_a.done);
    interval("b", from_b.began, to_b.done);
}
