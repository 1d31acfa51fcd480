// Mirrors a picture, and finds its mean darkness.

xp param H, W;

xp picture[y=H][x=W]; // in: 0 is blank, 99 dark
xp result[y=H][x=W];  // out
sp mean;              // out

let y in [0, H);
let x in [0, W);

// The column as far from the other edge.
function opposite(xp column) -> xp {
    return W - 1 - column;
}

function mean_of(xp values[][]) -> sp {
    sp sum;
    ∀y ∀x sum += values[y][x];
    return sum / (H * W);
}

main {
    ∀y ∀x result[y][x] <- picture[y][opposite(x)];
    mean <- mean_of(picture);
}
