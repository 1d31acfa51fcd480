// The till must have counted every price.

wide param B;

// Whole prices add up alike in any order.
function fill() {
    ∀n in [0, B) left.cents[n] <- 100 + 100*random(9);
    ∀n in [0, 2*B)
        right.cents[n] <- 100 + 100*random(9);
}

function check() {
    expect_verdict("finished");
    sp sum;
    ∀n in [0, B) sum += initial.left.cents[n] / 100;
    ∀n in [0, 2*B) sum += initial.right.cents[n] / 100;
    expect(till.takings, sum);
}
