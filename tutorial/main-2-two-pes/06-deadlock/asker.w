// Has N numbers, and wants 1 / x for each.

xp param N;
sp socket ask, hear;

sp numbers[n=N], answers[n=N];

let i in [0, N);

main {
    ∀i {
        ask[] <- numbers[i];
        answers[i] <- hear[];
    }
}
