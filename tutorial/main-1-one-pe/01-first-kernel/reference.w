// Works out the right answers, and compares the
// PE's memory with them. Lesson 2 explains how.

wide param N;

function check() {
    expect_verdict("finished");

    sp now = 84.0;
    xp wait;
    ∀t in [0, N) {
        expect(cup.history[t], now);
        if (now > 50.0) wait <- wait + 1;
        now <- now - (now - 20.0) * 0.25;
    }
    expect(cup.wait, wait);
}
