// One value from each side. Every PE makes the same calls in the same order, so each send meets
// its receive. At a wall there is no neighbour, and the caller says what lies beyond it.
xp param W, H;

sp socket eastward, westward, northward, southward;

xp row address(0x7c45);
xp column address(0x7c46);

inline function at_east_wall() -> u1 { return column == W - 1; }
inline function at_north_wall() -> u1 { return row == H - 1; }

function of_east(sp own, sp beyond) {
    westward[] ← own;
    if (at_east_wall()) return beyond;
    return westward[];
}

function of_west(sp own, sp beyond) {
    eastward[] ← own;
    if (column == 0) return beyond;
    return eastward[];
}

function of_north(sp own, sp beyond) {
    southward[] ← own;
    if (at_north_wall()) return beyond;
    return southward[];
}

function of_south(sp own, sp beyond) {
    northward[] ← own;
    if (row == 0) return beyond;
    return northward[];
}
