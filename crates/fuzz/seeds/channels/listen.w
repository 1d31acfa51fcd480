sp socket rx;
message flush(), scale(sp by);
filter most[counter] = {.limit=7, .maxpass=6, .state=0, .tick=wavelet, .socket=rx};
sp ring[4], sum, got[6], factor;
sp fifo f = {.mem=ring};

forever dispatch(rx) {
    wavelet(sp x) { f[] <- x; }
    scale(sp by) { factor <- by; }
    flush() { sum <- factor; }
}

main {
    [[uthread.enable(on)]] ∀i in [0, 6) got[i] <- f[];
}
