// Each block must have moved on by one PE.

wide param N;

let i in [0, N);

function fill() {
    ∀i {
        first.block[i] <- 100 + random(100);
        second.block[i] <- 200 + random(100);
        third.block[i] <- 300 + random(100);
        fourth.block[i] <- 400 + random(100);
    }
}

function check() {
    expect_verdict("finished");
    ∀i {
        expect(second.next[i], initial.first.block[i]);
        expect(third.next[i], initial.second.block[i]);
        expect(fourth.next[i], initial.third.block[i]);
        expect(first.next[i], initial.fourth.block[i]);
    }

    if (first.sent[0] > 0) print("values were sent");
    else print("nothing was sent");
}
