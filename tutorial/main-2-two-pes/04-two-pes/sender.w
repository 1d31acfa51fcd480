// Sends N values. Only the layout knows where to.

xp param N;
sp socket tx;

sp values[n=N];

u16 clock address(0x7b30);
u16 clock_control address(0x7b34);
u16 began;

main {
    clock_control <- 4;
    began <- clock;
    ∀i in [0, N) tx[] <- values[i];
}
