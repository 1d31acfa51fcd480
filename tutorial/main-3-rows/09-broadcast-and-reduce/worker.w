// Works out what each place would cost this worker:
// the square of its distance from home.

xp param W, N;

sp socket ask; // from the head
sp socket sum; // from the right, and on to the left

sp home;
sp place[n=N], cost[n=N];

xp column address(0x7c46);
u16 stamp[k=4];
u16 clock address(0x7b30);
u16 clock_control address(0x7b34);

let n in [0, N);

function listen() {
    ∀n place[n] <- ask[];
}

function work() {
    ∀n cost[n] <- place[n] - home;
    ∀n cost[n] <- cost[n] * cost[n];
}

function reduce() {
    if (column == W) {
        // The last worker starts the chain.
        ∀n sum[] <- cost[n];
    } else {
        ∀n sum[] <- sum[] + cost[n];
    }
}

main {
    clock_control <- 4; // starts the clock
    stamp[0] <- clock;
    listen();
    stamp[1] <- clock;
    work();
    stamp[2] <- clock;
    reduce();
    stamp[3] <- clock;
}
