// Hands out B batches, and takes them back.

xp param N;
xp const B = 8;
sp socket tx, rx;

sp fresh[b=B][n=N], results[b=B][n=N];

let b in [0, B);
let i in [0, N);

main {
    parallel {
        ∀b ∀i tx[] <- fresh[b][i];
        ∀b ∀i results[b][i] <- rx[];
    }
}
