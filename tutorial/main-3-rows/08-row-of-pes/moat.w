// Stands in for a missing neighbour, whose number is
// always 0. It speaks only when it is spoken to.

sp socket rx, tx;

forever dispatch(rx) {
    wavelet() { tx[] <- 0.0; }
}
