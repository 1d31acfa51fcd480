// The plate's rim, which stays at one temperature.

sp param RIM;

sp socket rx, tx;

main {
    forever dispatch(rx) {
        wavelet() { tx[] <- RIM; }
    }
}
