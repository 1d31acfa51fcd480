// Nothing here is a mistake.
socket north[[dir=in, id=3]], south[[iq=0]];
wv socket raw;
wv const RESET = {0x9249, 0x0980};
const sp τ′ = 6.28:sp;
typedef hp 𝔽⁴[4];
𝔽⁴ φ̂ₙ[slot=2] bank(1);

// Keywords are names wherever they cannot be keywords.
xp in[2], sp, wv, control, block, stream, main, param;

inline function pick(xp in, u1 flip) -> xp { return flip ? in : 0; }

in[0] = (sp) - 1;
sp = control ? 1 : sp;
stream ← main + param;
in ∈ [0, 2) φ̂ₙ[in][0] ←̟ 1e-3;
north.flip;
flip south[];
raw[] ← RESET;
raw[] ← control(RESET);
wv:north[] <- τ′;
block++;

#pragma uthread enable off
if (pick(block, 1)) south[] <- 0x7f:u16;

[[uthread.enable(on)]]
forever dispatch(north) { wavelet(u32 word) { south[] <- word; } }
