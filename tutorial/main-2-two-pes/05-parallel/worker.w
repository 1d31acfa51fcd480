// One round of work: it returns the last batch,
// squares this one, and fetches the next.

xp param N;
sp socket tx, rx;

sp last[n=N], this[n=N], next[n=N];

u16 clock address(0x7b30);
u16 clock_control address(0x7b34);
u16 stamp[k=2];

let i in [0, N);

main {
    clock_control <- 4;
    stamp[0] <- clock;
    parallel {
        ∀i tx[] <- last[i];
        ∀i next[i] <- rx[];
        ∀i this[i] <- this[i] * this[i];
    }
    stamp[1] <- clock;
}
