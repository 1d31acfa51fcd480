// Puts a ring of smoke in the sky, and blows each row
// along in one piece.

wide param N, W, H, T;

let y in [0, H);
let x in [0, W);
let n in [0, N);

sp row[W*N+1];

// Whole numbers, so that every sum is exact.
function ring(wide x, wide y) -> wide {
    wide across = (2*x + 1) * 100 / W - 100;
    wide up = (2*y + 1) * 100 / H - 100;
    wide off = (across*across + up*up) / 250 - 16;
    return 16 - min(16, max(off, -off));
}

function fill() {
    ∀y ∀x {
        sp thick = ring(x, y);
        ∀n sky.smoke[y][x][n+1] <- thick;
    }
}

function check() {
    expect_verdict("finished");
    if (!verdict_is("finished")) return;

    ∀y {
        ∀x ∀n row[x*N+n+1] <- initial.sky.smoke[y][x][n+1];
        ∀t in [0, T) {
            sp before = 0;
            ∀i in [1, W*N+1) {
                sp here = row[i];
                row[i] <- (before + here) * 0.5;
                before = here;
            }
        }
        sp sum = 0;
        ∀i in [1, W*N+1) sum += row[i];
        sp off = sky.total[y][W-1] - sum;
        require(max(off, -off) <= sum / 10000,
            "each row has the right total");
        ∀x require(sky.smoke[y][x][N] == row[x*N+N],
            "the smoke has blown the right way");

        // The last PE of a row waits longest.
        interval("blow", sky.stamp[y][W-1][0],
            sky.stamp[y][W-1][1]);
        interval("total", sky.stamp[y][W-1][1],
            sky.stamp[y][W-1][2]);
    }
}
