// Hands out a new batch, and takes one back.

xp param N;
sp socket tx, rx;

sp fresh[n=N], results[n=N];

let i in [0, N);

main {
    parallel {
        ∀i tx[] <- fresh[i];
        ∀i results[i] <- rx[];
    }
}
