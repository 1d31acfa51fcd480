// Checks the values, and then the route itself:
// a shorter loop would return the same values.

wide param NX, NY, N;

wide const RIGHT = 1, UP = 2, LEFT = 4, DOWN = 8;
wide const CORE = 16;

function opposite(wide port) {
    return port < LEFT ? port * 4 : port / 4;
}

// A router has one input, so no PE is passed twice.
function follow_route() {
    wide x = 0, y = 0, passed = 1;
    wide out = route_outputs("c", 0, 0, 0);
    while (out == RIGHT || out == UP
        || out == LEFT || out == DOWN) {
        x += (out == RIGHT) - (out == LEFT);
        y += (out == UP) - (out == DOWN);

        // The origin listens in its second position.
        u1 is_home = x == 0 && y == 0;
        wide position = is_home ? 1 : 0;
        wide input = route_input("c", x, y, position);
        if (input != opposite(out)) {
            out <- 0;
        } else {
            out <- route_outputs("c", x, y, position);
            if (!is_home) passed += 1;
            else if (out != CORE) out <- 0;
        }
    }
    print("the route passes", passed, "of", NX*NY, "PEs");
    require(passed == NX*NY, "the route passes every PE");
    require(x == 0 && y == 0 && out == CORE,
        "the route returns to the origin's core");
}

function check() {
    expect_verdict("finished");
    ∀i in [0, N) expect(origin.got[i], i);
    follow_route();

    // From each return to the next.
    ∀i in [1, N) if (origin.got[i] == i)
        interval("lap", origin.stamp[i], origin.stamp[i+1]);
}
