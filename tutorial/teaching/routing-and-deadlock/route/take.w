// Receives N values, and notes when it has them.
import clock;

xp param N;
sp socket in;

sp got[n=N];
u16 done;

main {
    start_clock();
    ∀i in [0, N) got[i] <- in[];
    done <- clock[0];
}
