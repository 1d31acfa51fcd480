// Each of these runs, and gives a result that its author cannot have wanted.
sp third = 1 / 3;               // warning: whole-division
sp left[4], dot;
u16 high, low;
u32 both;
xp pairs = 9 / 2;

function main() {}              // warning: uncalled-main

both = high << 16 | low;        // warning: shifted-out
both = (u32) high << 16 | low;
∀i in [0, 4) {
    sp term = left[i];
    dot = ∑ term * term;        // warning: lone-term
}
