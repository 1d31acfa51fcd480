// Sends 0, 1, 2 … round the loop, one at a time.

xp param N;

// Both ends of the route.
sp socket ping;

// Tells each router that it passes to advance its
// switch, and to keep it from the core.
u32 const ADV = 0x09409249;

sp got[n=N];

u16 stamp[n=N+1];
u16 clock[1] address(0x7b30);
u16 clock_control[1] address(0x7b34);

main {
    // A value that never returns stays -1.
    ∀i in [0, N) got[i] <- -1.0;
    clock_control[0] <- 4; // starts the clock
    stamp[0] <- clock[0];

    ∀i in [0, N) {
        ping[] <- (sp) i;
        ping[] <- control(ADV);
        got[i] <- ping[];
        stamp[i+1] <- clock[0];
    }
}
