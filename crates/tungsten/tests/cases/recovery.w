// Each mistake is reported once, and the statements after it are still read.
sp level[4]                     // error: missing-semicolon
sp rate = ;                     // error: syntax
xp ticks = 12ab;                // error: bad-number
u64 huge = 99999999999999999999; // error: bad-number
sp table[2, 2];                 // error: syntax
sp halve(sp x) { return x; }    // error: syntax

main {
    level[0] <- 2 × rate;       // error: unknown-character
    if (ticks<-1) { ticks = 0; } else { ticks = 1; } // error: syntax
    ∀i in [0, 4] level[i] <- 0; // error: syntax
    level[1] <- (1 + 2;         // error: syntax
    ticks = 1;
    else ticks = 2;             // error: syntax
    [[uthread.enable(on)] {}    // error: syntax
    level[2] <- 1.0;
}
}                               // error: syntax
forever {                       // error: unclosed-block
    ticks += 1;
