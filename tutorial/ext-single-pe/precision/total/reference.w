// Any way of adding will do, if it comes close.

wide param N;

let i in [0, 8 * N);

function fill() {
    ∀i pe.readings[i] <- 0.25 + random(17) / 64.0;
}

function check() {
    expect_verdict("finished");

    // Exact: these are sixty-fourths, and not many.
    sp exact;
    ∀i exact += initial.pe.readings[i];
    print("total:", pe.total, "exact:", exact);

    sp error = (pe.total - exact) / exact;
    require(error > -0.002 && error < 0.002,
        "the total is within 0.2% of the exact one");
    require(instructions("faddh", 0, 0)
        + instructions("fadds", 0, 0) > 0,
        "the kernel does the adding");
}
