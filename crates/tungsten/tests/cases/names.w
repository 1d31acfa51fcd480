import part_tools;
import part_tools;
import arch_hdr;

xp param N;
socket link;
sp total;
sp total;                       // error: duplicate-name
float ratio;                    // error: unknown-type
wide distance;                  // error: unknown-type
u16 clock address(CE_TSC_ADDR);
let k in [0, N);

function idle() {
    missing <- 1;               // error: unknown-name
}

main {
    ratio <- 1;
    totl <- 1;                  // error: unknown-name
    xp n = doubled(N);
    n <- dubled(n);             // error: unknown-function
    n <- random(4);             // error: unknown-function
    n <- k;                     // error: not-a-variable
    n <- link;                  // error: not-a-variable
    N <- 3;                     // error: not-a-variable
    n[] <- 1;                   // error: not-a-socket
    ∀j n += j;                  // error: missing-range
    ∀k k <- 0;                  // error: read-only
    { xp inner = 1; }
    n <- inner;                 // error: unknown-name
}
