// Adds up the prices from two scanners, in whatever
// order they come.

sp socket left, right;

sp takings;

forever dispatch(left) {
    wavelet(sp price) { takings += price; }
}

forever dispatch(right) {
    wavelet(sp price) { takings += price; }
}
