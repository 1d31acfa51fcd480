"""Writes two vectors, and what project.w must make of them, adding in the same order."""

import sys

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float32]
"""As [y][x][n]."""


def dot(a: Vector, b: Vector) -> np.float32:
    # `cumsum` adds from first to last, where `sum` would add in pairs.
    sums = a * b
    for _ in ("PE", "row", "column"):
        sums = np.cumsum(sums, axis=-1)[..., -1]
    return np.float32(sums.item())


def main(width: int, height: int, count: int, rounds: int) -> None:
    x, y = np.random.default_rng(7).standard_normal(
        (2, height, width, count), np.float32
    )
    np.save("x.npy", x)
    np.save("y.npy", y)
    dots = np.zeros((height, width, rounds, 2), np.float32)
    for index in range(rounds):
        dots[:, :, index] = dot(x, y), dot(x, x)
        y = y + -dot(x, y) / dot(x, x) * x
    dots.tofile("wanted-dots.bin")
    y.tofile("wanted-y.bin")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
