// N points of sky. The wind blows smoke to the right.

xp param N, W, T;

sp socket a; // from the left, and to the right

// A ghost cell at each end; the wind uses smoke[0].
sp smoke[n=N+2];
sp blown[n=N];
sp total;

xp column address(0x7c46);
u16 stamp[k=3];
u16 clock address(0x7b30);
u16 clock_control address(0x7b34);

let n in [0, N);

// Each point passes half of its smoke on.
function blow() {
    if (column < W-1) a[] <- smoke[N];
    if (column > 0) smoke[0] <- a[];
    ∀n blown[n] <- smoke[n] + smoke[n+1];
    ∀n smoke[n+1] <- blown[n] * 0.5;
}

// The row's last PE ends up with all of it.
function add_up() {
    total <- 0.0;
    ∀n total <+- smoke[n+1];
    if (column > 0) total <+- a[];
    if (column < W-1) a[] <- total;
}

main {
    clock_control <- 4; // starts the clock
    stamp[0] <- clock;
    ∀t in [0, T) {
        blow();
    }
    stamp[1] <- clock;
    add_up();
    stamp[2] <- clock;
}
