// Scans B baskets, and gets a bill for each.
import messages;

xp param B;
sp socket tx, rx;

xp items[b=B];       // in: how many, at most 6
sp prices[b=B][n=6]; // in
sp coupons[b=B];     // in: 0 for none
sp bills[b=B];       // out

main {
    ∀b in [0, B) {
        ∀i in [0, items[b]) tx[] <- prices[b][i];
        if (coupons[b] > 0.0)
            tx[] <- coupon(coupons[b]);
        tx[] <- flush();
        bills[b] <- rx[];
    }
}
