// Proposes N places to meet, and learns what each
// would cost all the workers together.

xp param N;

sp socket ask, sum;

sp place[n=N];
sp total[n=N];

main {
    let n in [0, N);
    ∀n ask[] <- place[n];
    ∀n total[n] <- sum[];
}
