// The host rounds as a PE does, so the same sums in
// the same order must agree bit for bit. That does
// not make them good sums.

wide param N;

let part in [0, 8);
let i in [0, N);

function fill() {
    ∀part ∀i pe.readings[part][i] <- 1.0;
}

function check() {
    expect_verdict("finished");

    sp single;
    hp half;
    ep brain;
    ∀part {
        ∀i {
            sp reading = initial.pe.readings[part][i];
            single += reading;
            half += (hp) reading;
            brain += (ep) reading;
        }
        expect(pe.sums[2][part], single);
        expect(pe.sums[1][part], half);
        expect(pe.sums[0][part], brain);
    }
    print("sp:", single);
    print("hp:", half);
    print("ep:", brain);
}
