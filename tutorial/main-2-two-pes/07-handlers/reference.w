// Fills the baskets, and works out their bills.

wide param B;

let b in [0, B);

function fill() {
    ∀b {
        scanner.items[b] <- 2 + (3 * b + 1) % 5;
        ∀n in [0, scanner.items[b])
            scanner.prices[b][n] <- 3 + random(7);
        // Every other basket has a coupon.
        if (b % 2 == 1) scanner.coupons[b] <- 2;
    }
}

function check() {
    expect_verdict("finished");
    ∀b {
        sp bill = -initial.scanner.coupons[b];
        ∀n in [0, 6)
            bill += initial.scanner.prices[b][n];
        expect(scanner.bills[b], bill);
    }
}
