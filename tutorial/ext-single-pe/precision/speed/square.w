// Squares N numbers in each of three types.

xp param N;

sp single[n=N];
hp half[n=N];
ep brain[n=N];

u16 clock address(0x7b30);
u16 clock_control address(0x7b34);
u16 stamp[k=4];

let i in [0, N);

main {
    clock_control <- 4;
    stamp[0] <- clock;
    ∀i single[i] <- single[i] * single[i];
    stamp[1] <- clock;
    ∀i half[i] <- half[i] * half[i];
    stamp[2] <- clock;
    ∀i brain[i] <- brain[i] * brain[i];
    stamp[3] <- clock;
}
