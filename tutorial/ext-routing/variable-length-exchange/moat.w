// The world outside the grid, which owns nothing.
// It reads each message to its end, so that the next
// wavelet is a count, and answers with an empty one.

import teardown;

xp param CC, CD;

sp socket a, b, c, d;

sp junk[n=1];

main {
    clear_teardown(CC);
    clear_teardown(CD);

    // Only the loop that faces the grid gets any.
    parallel {
        forever { // to the right of the grid
            ∀j in [0, (xp) a[]) junk[0] <- a[];
            b[] <- 0.0;
        }
        forever { // to its left
            ∀j in [0, (xp) b[]) junk[0] <- b[];
            a[] <- 0.0;
        }
        forever { // above it
            ∀j in [0, (xp) c[]) junk[0] <- c[];
            d[] <- 0.0;
        }
        forever { // below it
            ∀j in [0, (xp) d[]) junk[0] <- d[];
            c[] <- 0.0;
        }
    }
}
