"""The halo lesson against NumPy, which shares no arithmetic with the engine."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np

LESSON = Path(__file__).parents[2] / "tutorial/main-4-grids/11-grid-of-blocks"


def simulate(blocks, sweeps):
    """Runs the lesson on blocks[y][x][n][m], and returns them as they end."""
    rows, columns, size, _ = blocks.shape
    framed = np.pad(blocks, [(0, 0), (0, 0), (1, 1), (1, 1)])
    with tempfile.TemporaryDirectory() as scratch:
        data = Path(scratch) / "u.bin"
        framed.astype("<f4").tofile(data)
        command = [os.environ["FABRICSCOPE"], "run", LESSON, "--json"]
        command += ["--load", f"grid.u={data}", "--get", "grid.u"]
        for name, value in {"B": size, "W": columns, "H": rows, "T": sweeps}.items():
            command += ["--set", f"{name}={value}"]
        report = json.loads(subprocess.check_output(command))
    values = np.array(report["symbols"]["grid.u"]["values"], np.float32)
    return values.reshape(framed.shape)[:, :, 1:-1, 1:-1]


def smooth(blocks, sweeps):
    rows, columns, size, _ = blocks.shape
    field = blocks.swapaxes(1, 2).reshape(rows * size, columns * size)
    for _ in range(sweeps):
        padded = np.pad(field, 1)
        below, above = padded[:-2, 1:-1], padded[2:, 1:-1]
        left, right = padded[1:-1, :-2], padded[1:-1, 2:]
        field = (below + above + left + right) * np.float32(0.25)
    return field.reshape(rows, size, columns, size).swapaxes(1, 2)


class Halo(unittest.TestCase):
    def assert_same_bits(self, blocks, sweeps):
        got, wanted = simulate(blocks, sweeps), smooth(blocks, sweeps)
        np.testing.assert_array_equal(got.view(np.uint32), wanted.view(np.uint32))

    def test_fields_whose_sums_round(self):
        random = np.random.default_rng(11)
        for rows, columns, size, sweeps in [(1, 1, 1, 1), (2, 3, 5, 7), (4, 1, 19, 3)]:
            with self.subTest(rows=rows, columns=columns, size=size):
                shape = (rows, columns, size, size)
                self.assert_same_bits(random.standard_normal(shape, np.float32), sweeps)

    def test_subnormals_are_kept(self):
        blocks = np.random.default_rng(12).random((2, 2, 3, 3), np.float32)
        self.assert_same_bits(blocks * np.float32(1e-38), 6)
