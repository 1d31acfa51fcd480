// Asks about each number, and waits for the reply.

xp const N = 6;
u32 socket ask, reply;

u32 numbers[n=N], digits[n=N];

main {
    ∀i in [0, N) {
        ask[] <- numbers[i];
        digits[i] <- reply[];
    }
}
