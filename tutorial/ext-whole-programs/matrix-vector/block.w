// One B × B block of the matrix, times V vectors.

xp param B, V;

sp socket down; // the column's part of a vector
sp socket sum;  // from the left, and on to the right

sp a[n=B][m=B];
sp x[m=B];
sp part[n=B];

xp column address(0x7c46);
u16 stamp[k=3];
u16 clock[1] address(0x7b30);
u16 clock_control[1] address(0x7b34);

let n in [0, B);
let m in [0, B);

function multiply() {
    ∀n part[n] <- 0.0;
    ∀n ∀m part[n] <+- a[n][m] * x[m];
}

function add_up() {
    if (column == 0) ∀n sum[] <- part[n];
    else ∀n sum[] <- sum[] + part[n];
}

main {
    clock_control[0] <- 4; // starts the clock
    ∀v in [0, V) {
        ∀m x[m] <- down[];
        stamp[0] <- clock[0];
        multiply();
        stamp[1] <- clock[0];
        add_up();
        stamp[2] <- clock[0];
    }
}
