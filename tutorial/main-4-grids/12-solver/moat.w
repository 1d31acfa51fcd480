// The plate's rim, which stays at one temperature.

sp param RIM;

sp socket rx, tx;

forever dispatch(rx) {
    wavelet() { tx[] <- RIM; }
}
