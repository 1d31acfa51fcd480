// Sends each letter to one box, over one color.

xp param LETTERS;

sp socket mail;

// Eight commands that do nothing, all filtered.
u32 const NOPS = 0x09009249;
u32 const ADVANCE = 1, RESET = 2;

// The lowest bit of each command's opcode.
xp at[k=8] = {22, 25, 28, 1, 4, 7, 10, 13};

xp to[n=LETTERS];
sp letter[n=LETTERS];

function command(xp k, u32 opcode) -> u32 {
    return opcode << at[k];
}

main {
    ∀n in [0, LETTERS) {
        u32 open = NOPS | command(to[n], ADVANCE);
        mail[] <- control(open);
        mail[] <- letter[n];
        mail[] <- control(NOPS | command(0, RESET));
    }
}
