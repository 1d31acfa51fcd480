// Each answer must belong to its number.

wide param N;

let n in [0, N);

// 1, 2, 3 and so on, to tell the wavelets apart.
function fill() {
    ∀n asker.numbers[n] <- n + 1;
}

function check() {
    expect_verdict("finished");
    if (!verdict_is("finished")) return;

    ∀n expect(asker.answers[n],
        1.0 / initial.asker.numbers[n]);
}
