// The routes that one color takes through this PE, one after another. Each leg ends with a teardown
// wavelet, which closes the color behind it. The handler then opens it again for the next leg.
xp param BUS, W, H;

xp row address(0x7c45);
xp column address(0x7c46);
u16 route address(0x7c00 + BUS);

u16 const TO_L = 1, TO_R = 2, TO_U = 4, TO_D = 8, TO_C = 16;
u16 const FROM_L = 0 << 5, FROM_R = 1 << 5, FROM_U = 2 << 5, FROM_D = 3 << 5, FROM_C = 4 << 5;
u16 const PORTS = 0xff, CLOSED = 0x8000;
u32 const TEARDOWN = 0x01c00000;

u16 legs[5];
xp count, leg;

function plan(u16 ports) {
    legs[count] ← ports;
    count += 1;
}

function open() {
    route ← (route & ~(PORTS | CLOSED)) | legs[leg];
    leg ← leg + 1 == count ? 0 : leg + 1;
}

#pragma teardown on { open(); }
