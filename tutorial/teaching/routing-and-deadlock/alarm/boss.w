// Hands out N jobs, and then calls them off.
import clock;

xp param N;
sp socket jobs;

// Sent as a control wavelet that commands nothing,
// so that the picture draws it as a diamond.
u32 const ALARM = 1 << 31;

sp job[n=N];
u16 raised;

main {
    start_clock();
    ∀i in [0, N) jobs[] <- job[i];
    raised <- clock[0];
    jobs[] <- control(ALARM);
}
