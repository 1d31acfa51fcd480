// Runs on the host, before and after the PE.

wide param H, W;

let y in [0, H);
let x in [0, W);

// A dark letter L, on a speckled page.
function fill() {
    ∀y ∀x {
        pe.picture[y][x] <- random(30);
        if (x < W/4 || y < H/4)
            pe.picture[y][x] += 70;
    }
}

function check() {
    expect_verdict("finished");

    sp sum;
    ∀y ∀x {
        xp given = initial.pe.picture[y][x];
        expect(pe.result[y][W-1-x], given);
        sum += given;
    }
    expect(pe.mean, sum / (H * W));
}
