// Sends N values, and times itself.
import clock;

xp param N;
sp socket out;

sp values[n=N];
u16 began, done;

main {
    start_clock();
    began <- clock[0];
    ∀i in [0, N) out[] <- values[i];
    done <- clock[0];
}
