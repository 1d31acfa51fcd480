// The router's settings, one word for each color.
u16 color_config[n=24] address(0x7c00);

// While this bit is set, the color takes nothing in.
u16 const IN_TEARDOWN = 1 << 15;

function clear_teardown(xp color) {
    color_config[color] &= ~IN_TEARDOWN;
}
