// Sends N values. Only the layout knows where to.
import clock;

xp param N;
sp socket out;

sp values[n=N];
u16 began;

main {
    start_clock();
    began <- clock[0];
    ∀i in [0, N) out[] <- values[i];
}
