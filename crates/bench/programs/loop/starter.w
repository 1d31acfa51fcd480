u32 param LAPS;
sp socket tx, rx;
sp value;
u32 lap;

main {
    while (lap < LAPS) {
        tx[] <- value;
        value <- rx[] + 1.0;
        lap <+- 1;
    }
}
