// The client must learn how long each number is.

wide const NUMBERS[] = {12, 1, 200, 0, 7, 64};

let i in [0, 6);

function fill() {
    ∀i client.numbers[i] <- NUMBERS[i];
}

function check() {
    expect_verdict("finished");
    ∀i {
        wide digits = 1;
        while (NUMBERS[i] >> digits != 0) digits += 1;
        expect(client.digits[i], digits);
    }
}
