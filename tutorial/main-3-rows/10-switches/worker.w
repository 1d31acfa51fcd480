// Scales its share, and sends it back.

xp param N;

sp socket deal, reply;

sp gain = 10.0;
sp share[n=N];

main {
    let n in [0, N);
    ∀n share[n] <- deal[];

    ∀n reply[] <- share[n] * gain;
    flip reply[]; // now those behind may pass
}
