// Measures a sound's energy: the sum of the squares
// of its samples.

xp param N;
xp socket rx;

xp raw[n=N];     // as they come
sp floats[n=N];  // converted, so no square wraps
sp squares[n=N];

sp energy;

let i in [0, N);

main {
    ∀i raw[i] <- rx[];
    ∀i floats[i] <- raw[i];
    ∀i squares[i] <- floats[i] * floats[i];
    ∀i energy <+- squares[i];
}
