// Counts up from FROM, and prints what was kept.

wide param FROM;

let i in [0, 8);

function fill() {
    ∀i pe.single[i] <- FROM + i;
}

function check() {
    expect_verdict("finished");
    ∀i {
        sp given = initial.pe.single[i];
        expect(pe.kept[2][i], given);
        expect(pe.kept[1][i], (hp) given);
        expect(pe.kept[0][i], (ep) given);
        print("sp", given, " hp", pe.kept[1][i],
            " ep", pe.kept[0][i]);
    }
}
