// Sends the same N values to both neighbours.

xp param N;
sp socket left, right;

sp values[n=N];

u16 clock address(0x7b30);
u16 clock_control address(0x7b34);
u16 stamp[k=2];

let i in [0, N);

main {
    clock_control <- 4;
    stamp[0] <- clock;
    parallel {
        ∀i left[] <- values[i];
        ∀i right[] <- values[i];
    }
    stamp[1] <- clock;
}
