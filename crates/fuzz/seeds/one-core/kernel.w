socket a, b;
hp h[8];
xp k[2][4] = {{1, 2}, {3}};
u32 w[8];
u64 big;
sp x[8], d[8], total;
u1 keep[8];
u16 route address(0x7c00 + 23);
iterator kept = i in [0, 8) x[i];

function mean(sp v[], xp n) -> sp { sp sum; ∀i in [0, n) sum += v[i]; return sum / n; }

main {
    ∀i in [0, 2) ∀j in [0, 4) h[4 * i + j] <- k[i][j];
    parallel {
        ∀i in [0, 8) a[] <- h[i];
        ∀i in [0, 8) x[i] <- (hp) a[];
        { b[] <- 2:u32; flip b[]; w[0] <- b[]; }
    }
    [[vectorize.pref_len(3), vectorize.max_len(5), vectorize.iter(j)]]
    ∀i in [0, 8) { d[j] <- x[i] - 1; keep[j] <- d[j] > 0; if (keep[j]) kept[] <- d[j]; }
    while (big < 9) big <- big << 1 | w[0] % 3;
    total <- mean(x, 8) > 1 ? min(total, 2) : bitcast(sp, w[0]);
    a[] <- control(0x01c00000:u32);
}

#pragma teardown on { route <- route & 0x7fff; }
