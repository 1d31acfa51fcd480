// Works for a different time in each round, and
// then waits for all the others.

xp param W, ROUNDS;

u32 socket door; // the token, from right to left
u32 socket go;   // the answer, from PE 0 to all

// A reset, with its filter bit clear.
u32 const TOKEN = 0x00800000;

xp load[round=ROUNDS]; // items to add up
sp item[n=80], sum;

xp column address(0x7c46);
u16 came[round=ROUNDS], went[round=ROUNDS];
u16 clock address(0x7b30);
u16 clock_control address(0x7b34);

function barrier() {
    if (column == W - 1) {
        door[] <- control(TOKEN);
    } else if (column > 0) {
        flip door[]; // lets the token through
    } else {
        u32 token = door[];
        go[] <- token;
    }
    u32 answer = go[];
}

main {
    clock_control <- 4; // starts the clock
    ∀round in [0, ROUNDS) {
        ∀i in [0, load[round]) sum <+- item[i];
        came[round] <- clock;
        barrier();
        went[round] <- clock;
    }
}
