// One column of Pascal's triangle. Each number is
// the sum of the neighbours' from the round before.

xp param T;

sp socket a; // sends right, receives from the left
sp socket b; // sends left, receives from the right

// One number a round. It is 1 wide, so that the
// PEs' columns make a picture side by side.
sp sums[t=T+1][m=1];
sp left, right;

main {
    ∀t in [0, T) {
        parallel {
            a[] <- sums[t][0];
            b[] <- sums[t][0];
            left <- a[];
            right <- b[];
        }
        sums[t+1][0] <- left + right;
    }
}
