// Adds up prices. It does not know how many will
// come, or when.
import messages;

sp socket rx, tx;

sp sum; // of the present basket

forever dispatch(rx) {
    wavelet(sp price) { sum += price; }
    coupon(sp off) { sum -= off; }
    flush() {
        tx[] <- sum;
        sum <- 0.0;
    }
}
