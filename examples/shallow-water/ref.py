"""Writes a basin's start, and what cell.w must make of it, with every operation in float32."""

import sys

import numpy as np
from numpy.typing import NDArray

Field = NDArray[np.float32]
"""One value for each PE, as [y][x]. A state stacks three: the surface, u and v."""

G, PER_X, PER_Y = 9.81, 0.001, 0.00125
F0, BETA, VISCOSITY, DRAG, WIND = 1e-4, 2e-6, 40.0, 0.0025, 1e-4
SHALLOWEST, NOTICEABLE = 0.05, 0.02


def east(own: Field, wall_mirrors: bool = True) -> Field:
    return np.hstack(
        [own[:, 1:], own[:, -1:] if wall_mirrors else np.zeros_like(own[:, -1:])]
    )


def north(own: Field, wall_mirrors: bool = True) -> Field:
    return east(own.T, wall_mirrors).T


def west(own: Field) -> Field:
    return np.hstack([np.zeros_like(own[:, :1]), own[:, :-1]])


def south(own: Field) -> Field:
    return west(own.T).T


def root(x: Field) -> Field:
    x = np.maximum(x, 1e-12)
    y: Field = (np.uint32(0x5F3759DF) - (x.view(np.uint32) >> 1)).view(np.float32)
    for _ in range(3):
        y = y * (1.5 - 0.5 * x * y * y)
    return x * y


def divergence(u: Field, v: Field) -> Field:
    return (u - west(u)) * PER_X + (v - south(v)) * PER_Y


def gradient(value: Field) -> tuple[Field, Field]:
    return (east(value) - value) * PER_X, (north(value) - value) * PER_Y


def kinetic(u: Field, v: Field) -> Field:
    energy: Field = 0.25 * ((u * u + west(u * u)) + (v * v + south(v * v)))
    return energy


def tendency(state: Field, depth: Field) -> Field:
    eta, u, v = state
    h = np.maximum(depth + eta, SHALLOWEST)
    h_east, h_north = 0.5 * (h + east(h)), 0.5 * (h + north(h))
    flux_east, flux_north = h_east * u, h_north * v
    zeta = (east(v) - v) * PER_X - (north(u) - u) * PER_Y
    pressure_east, pressure_north = gradient(G * eta + kinetic(u, v))

    coriolis = F0 + BETA * np.arange(len(h), dtype=np.float32)[:, None]
    q = (coriolis + zeta) / (0.5 * (h_east + north(h_east)))
    q_v = q * (0.5 * (flux_north + east(flux_north, wall_mirrors=False)))
    q_u = q * (0.5 * (flux_east + north(flux_east, wall_mirrors=False)))
    turn_east, turn_north = 0.5 * (q_v + south(q_v)), -0.5 * (q_u + west(q_u))

    spread_east, spread_north = gradient(divergence(u, v))
    smooth_east = VISCOSITY * (spread_east - (zeta - south(zeta)) * PER_Y)
    smooth_north = VISCOSITY * (spread_north + (zeta - west(zeta)) * PER_X)

    speed = root(2 * kinetic(u, v))
    stress_east = (WIND - DRAG * (0.5 * (speed + east(speed))) * u) / h_east
    stress_north = -(DRAG * (0.5 * (speed + north(speed))) * v) / h_north

    rate_u = (turn_east - pressure_east) + (smooth_east + stress_east)
    rate_v = (turn_north - pressure_north) + (smooth_north + stress_north)
    rate_u[:, -1] = rate_v[-1] = 0
    return np.stack([-divergence(flux_east, flux_north), rate_u, rate_v])


def step(state: Field, depth: Field, dt: float) -> Field:
    stage = state
    for share in np.array([1, 0.25, 2 / 3], np.float32):
        stage = (1 - share) * state + share * (stage + dt * tendency(stage, depth))
    return stage


def main(width: int, height: int, steps: int, dt: float) -> None:
    # A hump of water near one corner, over a bed that rises to the east.
    y, x = np.mgrid[:height, :width]
    depth = (60 - 40 * x / width + 3 * np.sin(y)).astype(np.float32)
    state = np.zeros((3, height, width), np.float32)
    state[0] = np.exp(-((x - width / 4) ** 2 + (y - height / 3) ** 2) / 3)
    depth.tofile("start-depth.bin")
    np.moveaxis(state, 0, -1).tofile("start-now.bin")

    surfaces = [state[0]]
    for _ in range(steps):
        state = step(state, depth, dt)
        surfaces.append(state[0])
    eta, u, v = state
    has_risen = np.array(surfaces) > NOTICEABLE
    results = {
        "now": np.moveaxis(state, 0, -1),
        "peak": np.maximum(np.max(surfaces, axis=0), 0),
        "trough": np.minimum(np.min(surfaces, axis=0), 0),
        "arrival": np.where(has_risen.any(axis=0), has_risen.argmax(axis=0), -1).astype(
            np.int16
        ),
        "energy": np.maximum(depth + eta, SHALLOWEST) * kinetic(u, v)
        + 0.5 * G * eta * eta,
    }
    for name, values in results.items():
        values.tofile(f"wanted-{name}.bin")


if __name__ == "__main__":
    main(int(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3]), float(sys.argv[4]))
