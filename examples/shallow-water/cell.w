// One cell of the rotating shallow-water equations on a staggered grid (Arakawa's C grid), in
// Sadourny's form that conserves energy.
//
//      +--- v ---q      η, the height of the surface, lies at the centre
//      |         |      u, the flow to the east, lies on the east face
//      |    η    u      v, the flow to the north, lies on the north face
//      |         |      q, the potential vorticity, lies at their corner
//      +---------+
//
// ref.py does the same operations in the same order, and so gets the same bits.
import neighbours;
import roots;

xp param STEPS;
sp param Δt;                    // s

sp const g = 9.81;              // m/s²
sp const Δx⁻¹ = 0.001;          // 1/m
sp const Δy⁻¹ = 0.00125;
sp const f₀ = 1e-4;             // the Coriolis parameter of row 0, in 1/s
sp const β = 2e-6;              // and what each row adds
sp const ν = 40;                // viscosity, in m²/s
sp const drag = 0.0025;         // of the bed
sp const wind = 1e-4;           // its stress over the water's density, in m²/s²
sp const shallowest = 0.05;     // m
sp const noticeable = 0.02;     // the rise that counts as the wave's arrival, in m

struct state { sp η, u, v; };
struct faces { sp east, north; };

struct state now;
sp depth;                       // of still water

// What a tide gauge in this cell would record.
sp peak, trough;
xp arrival = -1;
sp energy;

// The water's thickness on each face, and what flows through it.
function carry(struct state s, sp h, struct faces thickness, struct faces flux) {
    thickness.east ← 0.5 * (h + of_east(h, h));
    thickness.north ← 0.5 * (h + of_north(h, h));
    flux.east ← thickness.east * s.u;
    flux.north ← thickness.north * s.v;
}

// What leaves the cell, over its area. Nothing comes through a wall.
function divergence(sp east, sp north) {
    sp west = of_west(east, 0.);
    sp south = of_south(north, 0.);
    return (east - west) * Δx⁻¹ + (north - south) * Δy⁻¹;
}

// At the corner. Water slips freely along a wall, so there it has no spin.
function vorticity(struct state s) {
    sp v_east = of_east(s.v, s.v);
    sp u_north = of_north(s.u, s.u);
    return (v_east - s.v) * Δx⁻¹ - (u_north - s.u) * Δy⁻¹;
}

// For each unit of mass, at the centre.
function kinetic(struct state s) {
    sp u² = s.u * s.u;
    sp v² = s.v * s.v;
    sp u²_west = of_west(u², 0.);
    sp v²_south = of_south(v², 0.);
    return 0.25 * ((u² + u²_west) + (v² + v²_south));
}

// From the centres on each side of a face.
function gradient(sp value, struct faces slope) {
    slope.east ← (of_east(value, value) - value) * Δx⁻¹;
    slope.north ← (of_north(value, value) - value) * Δy⁻¹;
}

// The Earth's rotation and the water's own turn the flow aside, and do no work on it.
function turning(sp ζ, struct faces thickness, struct faces flux, struct faces force) {
    sp f = f₀ + β * (sp) row;
    sp corner = 0.5 * (thickness.east + of_north(thickness.east, thickness.east));
    sp q = (f + ζ) / corner;

    sp qV = q * (0.5 * (flux.north + of_east(flux.north, 0.)));
    sp qU = q * (0.5 * (flux.east + of_north(flux.east, 0.)));
    force.east ← 0.5 * (qV + of_south(qV, 0.));
    force.north ← -0.5 * (qU + of_west(qU, 0.));
}

// The Laplacian of the flow, as the gradient of its divergence less the curl of its vorticity.
function viscosity(struct state s, sp ζ, struct faces force) {
    struct faces spreading;
    gradient(divergence(s.u, s.v), spreading);

    sp ζ_south = of_south(ζ, 0.);
    sp ζ_west = of_west(ζ, 0.);
    force.east ← ν * (spreading.east - (ζ - ζ_south) * Δy⁻¹);
    force.north ← ν * (spreading.north + (ζ - ζ_west) * Δx⁻¹);
}

// The bed holds the water back with the square of its speed, and the wind drives it east.
function stress(struct state s, sp K, struct faces thickness, struct faces force) {
    sp speed = root(2 * K);
    sp speed_east = 0.5 * (speed + of_east(speed, speed));
    sp speed_north = 0.5 * (speed + of_north(speed, speed));
    force.east ← (wind - drag * speed_east * s.u) / thickness.east;
    force.north ← -(drag * speed_north * s.v) / thickness.north;
}

// How fast each part of the state changes.
function tendency(struct state s, struct state rate) {
    sp h = max(depth + s.η, shallowest);
    struct faces thickness, flux;
    carry(s, h, thickness, flux);
    rate.η ← -divergence(flux.east, flux.north);

    sp ζ = vorticity(s);
    sp K = kinetic(s);

    struct faces pressure, turn, smoothing, friction;
    gradient(g * s.η + K, pressure);
    turning(ζ, thickness, flux, turn);
    viscosity(s, ζ, smoothing);
    stress(s, K, thickness, friction);

    rate.u ← (turn.east - pressure.east) + (smoothing.east + friction.east);
    rate.v ← (turn.north - pressure.north) + (smoothing.north + friction.north);
    if (at_east_wall()) rate.u ← 0;
    if (at_north_wall()) rate.v ← 0;
}

inline function blend(sp start, sp stage, sp rate, sp share) -> sp {
    return (1 - share) * start + share * (stage + Δt * rate);
}

// Shu and Osher's Runge-Kutta method of the third order: each stage is an Euler step, blended
// with the state at the start.
sp shares[] = {1., 0.25, 2. / 3.};

function step() {
    struct state stage, rate;
    stage ← now;
    k ∈ [0, 3) {
        tendency(stage, rate);
        sp share = shares[k];
        stage.η ← blend(now.η, stage.η, rate.η, share);
        stage.u ← blend(now.u, stage.u, rate.u, share);
        stage.v ← blend(now.v, stage.v, rate.v, share);
    }
    now ← stage;
}

function record(xp time) {
    peak ← max(peak, now.η);
    trough ← min(trough, now.η);
    if (arrival < 0 && now.η > noticeable) arrival ← time;
}

// For each unit of area and density. Its sum over the basin falls only by friction.
function measure_energy() {
    sp h = max(depth + now.η, shallowest);
    energy ← h * kinetic(now);
    energy ←̟ (0.5 * g * now.η) * now.η;
}

main {
    record(0);
    t ∈ [0, STEPS) {
        step();
        record(t + 1);
    }
    measure_energy();
}
