// Does slow jobs, until it hears the alarm.
import clock;

xp param N;
sp socket jobs;

sp result[n=N];
xp done;   // jobs so far
u32 alarm; // 0 until it is heard
u16 heard;

function work() {
    while (done < N && alarm == 0) {
        result[done] <- 1.0 / jobs[];
        done++;
    }
    // Cancelled jobs would block the route if
    // nobody took them.
    ∀i in [done, N) result[i] <- jobs[];
}

function listen() {
    alarm <- bitcast(u32, jobs[]);
    heard <- clock[0];
}

main {
    start_clock();
    work();
    listen();
}
