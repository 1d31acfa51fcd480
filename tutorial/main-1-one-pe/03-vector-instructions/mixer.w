// Mixes a voice with music, and caps the loudness.

xp param N; // samples of sound
xp const CAP = 120;

xp voice[n=N], music[n=N]; // in
xp mix[n=N];               // out

// The PE's cycle counter, and four readings of it.
u16 clock address(0x7b30);
u16 clock_control address(0x7b34);
u16 stamp[k=4];

let i in [0, N);

main {
    clock_control <- 4; // starts the counter
    stamp[0] <- clock;
    ∀i mix[i] <- voice[i];
    stamp[1] <- clock;
    ∀i mix[i] <+- music[i];
    stamp[2] <- clock;
    ∀i if (mix[i] > CAP) mix[i] <- CAP;
    stamp[3] <- clock;
}
