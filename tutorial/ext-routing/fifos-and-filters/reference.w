// Checks that each worker had its own readings.

wide param H, N;

let burst in [0, 2);
let n in [0, H*N);

function fill() {
    ∀burst ∀n sensor.reading[burst][n] <-
        burst*H*N + n + 1;
}

function owner(wide n) { return n % H; }

function check() {
    expect_verdict("finished");
    if (!verdict_is("finished")) return;

    ∀y in [0, H) {
        sp sum = 0.0;
        ∀burst ∀n if (owner(n) == y)
            sum += 1.0 / sensor.reading[burst][n];
        expect(column.sum[y], sum);
    }
    ∀burst interval("burst", sensor.stamp[burst][0],
        sensor.stamp[burst][1]);
}
