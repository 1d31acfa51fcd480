// Answers each number x with 1 / x. A division is
// slow, so this PE sets the pace.

xp param N;
sp socket hear, reply;

let i in [0, N);

main {
    ∀i {
        sp x = hear[];
        reply[] <- 1.0 / x;
    }
}
