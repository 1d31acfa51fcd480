xp param N;

function doubled(xp n) { return n + n; }
