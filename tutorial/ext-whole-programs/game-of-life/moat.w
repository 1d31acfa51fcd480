// The world outside, where nothing lives.

sp socket rx, tx;

main {
    forever dispatch(rx) {
        wavelet() { tx[] <- 0.0; }
    }
}
