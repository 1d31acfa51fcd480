// Sends two bursts of readings, with a pause
// between. Each has N for every worker.

xp param H, N;

sp socket line;

sp reading[burst=2][n=H*N];

u16 stamp[burst=2][k=2];
u16 clock address(0x7b30);
u16 clock_control address(0x7b34);

function send(xp burst) {
    stamp[burst][0] <- clock;
    ∀n in [0, H*N) line[] <- reading[burst][n];
    stamp[burst][1] <- clock;
}

main {
    clock_control <- 4; // starts the clock
    send(0);
    xp pause = 4 * N;
    while (pause > 0) pause -= 1;
    send(1);
}
