// Sets up its totals, and then lets the values in.

xp param N, NUMBER;
sp socket rx;

sp totals[n=N];

// The router's settings, one word for each color.
u16 route[n=24] address(0x7c00);
u16 const CLOSED = 1 << 15;

main {
    ∀i in [0, N) totals[i] <- 100.0;
    route[NUMBER] &= ~CLOSED;
    ∀i in [0, N) totals[i] <+- rx[];
}
