// Receives N values, and notes when it has them.

xp param N;
sp socket rx;

sp got[n=N];

u16 clock address(0x7b30);
u16 clock_control address(0x7b34);
u16 ended;

main {
    clock_control <- 4;
    ∀i in [0, N) got[i] <- rx[];
    ended <- clock;
}
