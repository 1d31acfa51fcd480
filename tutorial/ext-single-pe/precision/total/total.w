// Adds up readings that came in half precision.

xp param N;
xp const COUNT = 8 * N;

hp readings[n=COUNT]; // in: from 0.25 to 0.5
sp total;             // out

hp sum;

main {
    ∀i in [0, COUNT) sum += readings[i];
    total <- sum;
}
