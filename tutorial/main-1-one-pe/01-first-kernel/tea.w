// A cup of tea cools, minute by minute.

xp param N;     // minutes to follow it for

sp now = 84.0;  // its temperature, in degrees
sp history[N];  // the same, at each minute
xp wait;        // minutes too hot to drink

main {
    ∀t in [0, N) {
        history[t] <- now;
        if (now > 50.0) wait <- wait + 1;
        // It loses a quarter of its lead over
        // the room, which is at 20 degrees.
        now <- now - (now - 20.0) * 0.25;
    }
}
