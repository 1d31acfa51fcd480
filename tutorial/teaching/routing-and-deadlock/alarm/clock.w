// The PE's cycle counter. Every PE that needs it
// starts it first of all, so the clocks agree.
u16 clock[1] address(0x7b30);
u16 clock_control[1] address(0x7b34);

function start_clock() { clock_control[0] <- 4; }
