// Leads one color away from each speaker in turn.

xp param W, NUMBER;

xp me address(0x7c46); // this PE's column

// The color's rule in this PE's router.
u16 route address(0x7c00 + NUMBER);

// Its fields: any outputs, and one input.
u16 const TO_L = 1, TO_R = 2, TO_U = 4, TO_D = 8;
u16 const TO_C = 16;
u16 const FROM_L = 0, FROM_R = 32, FROM_U = 64;
u16 const FROM_D = 96, FROM_C = 128;
u16 const PORTS = 0xff, CLOSED = 0x8000;

xp speaker;

function ports() -> u16 {
    u16 left = me > 0 ? TO_L : 0;
    u16 right = me < W - 1 ? TO_R : 0;
    if (me < speaker) return FROM_R | TO_C | left;
    if (me > speaker) return FROM_L | TO_C | right;
    return FROM_C | left | right;
}

// Runs when a teardown has closed the color here.
#pragma teardown on {
    speaker <- speaker + 1 < W ? speaker + 1 : 0;
    route <- (route & ~(PORTS | CLOSED)) | ports();
}
