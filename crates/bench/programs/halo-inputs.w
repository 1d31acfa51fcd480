// Fills the halo and checks nothing. A field of zeros would never change, and so take no room in checkpoints.

wide param B, W, H;

function fill() {
    ∀y in [0, H) ∀x in [0, W) ∀n in [1, B+1) ∀m in [1, B+1)
        grid.u[y][x][n][m] <- (sp) random(64);
}
