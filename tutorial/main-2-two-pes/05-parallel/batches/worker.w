// Fetches B batches, works on them and returns them.

xp param N;
xp const B = 8;
sp socket tx, rx;

sp data[b=B][n=N];

let i in [0, N);

function fetch(xp b) { ∀i data[b][i] <- rx[]; }
function give(xp b) { ∀i tx[] <- data[b][i]; }

// Turns each x into x * x - 1.
function work(xp b) {
    ∀i data[b][i] <- data[b][i] * data[b][i];
    ∀i data[b][i] <- data[b][i] - 1.0;
}

main {
    ∀b in [0, B) {
        fetch(b);
        work(b);
        give(b);
    }
}
