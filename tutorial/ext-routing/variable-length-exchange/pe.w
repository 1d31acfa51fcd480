// Collects the items of all eight neighbours.
// A message is a count, and then that many items.

import teardown;

xp param CAP;    // the most items that a PE owns
xp param OPEN;   // whether to open c and d
xp param CC, CD; // their numbers

socket a; // sends right
socket b; // sends left
socket c; // sends up
socket d; // sends down

xp n_own[n=1];
sp own[n=CAP];
sp left[n=CAP], right[n=CAP];
sp below[n=3*CAP];
sp above[n=3*CAP];

// What each side has announced, or -1 until it has.
xp const LEFT = 0, RIGHT = 1, BELOW = 2, ABOVE = 3;
xp cnt[n=4] = {-1, -1, -1, -1};

// Each range is as long as its list is just then.
let o in [0, n_own[0]);
let l in [0, cnt[LEFT]);
let r in [0, cnt[RIGHT]);

function x_pass() {
    sp count = n_own[0];
    parallel {
        { a[] <- count; ∀o a[] <- own[o]; }
        { b[] <- count; ∀o b[] <- own[o]; }
        {
            cnt[LEFT] <- (sp) a[];
            ∀l left[l] <- a[];
        }
        {
            cnt[RIGHT] <- (sp) b[];
            ∀r right[r] <- b[];
        }
    }
}

// Passing left and right on covers the diagonals.
function y_pass() {
    sp total = n_own[0] + cnt[LEFT] + cnt[RIGHT];
    parallel {
        {
            c[] <- total;
            ∀o c[] <- own[o];
            ∀l c[] <- left[l];
            ∀r c[] <- right[r];
        }
        {
            d[] <- total;
            ∀o d[] <- own[o];
            ∀l d[] <- left[l];
            ∀r d[] <- right[r];
        }
        {
            cnt[BELOW] <- (sp) c[];
            ∀j in [0, cnt[BELOW]) below[j] <- c[];
        }
        {
            cnt[ABOVE] <- (sp) d[];
            ∀j in [0, cnt[ABOVE]) above[j] <- d[];
        }
    }
}

main {
    x_pass();
    if (OPEN) {
        clear_teardown(CC);
        clear_teardown(CD);
    }
    y_pass();
}
