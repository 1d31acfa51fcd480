"""Exported files, read by NumPy and by Python's own parsers."""

import csv
import json
import os
import subprocess
import tempfile
import unittest
from itertools import pairwise
from pathlib import Path
from xml.etree import ElementTree

import numpy as np

HALO = Path(__file__).parents[2] / "tutorial/main-4-grids/11-grid-of-blocks"
LAYOUT = "name(vstackrep(hstackrep(code(tile() 'pe []) 3 0 'x) 2 0 'y) 'all)"
TYPES = {
    "sp": "<f4",
    "hp": "<f2",
    "xp": "<i2",
    "u16": "<u2",
    "u32": "<u4",
    "u64": "<u8",
}


class Export(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def export(self, project: Path, arguments: str) -> None:
        command = [
            os.environ["FABRICSCOPE"],
            "export",
            str(project),
            *arguments.split(),
        ]
        subprocess.run(command, cwd=self.folder, check=True, capture_output=True)

    def round_trip(self, scalar: str, data: bytes) -> np.ndarray:
        """Loads 2 × 3 PEs of 50 values, and gives what NumPy reads of their export."""
        (self.folder / "bench.paint").write_text(LAYOUT)
        (self.folder / "pe.w").write_text(f"{scalar} v[n=50]; main {{}}")
        (self.folder / "v.bin").write_bytes(data)
        self.export(self.folder, "v.npy v.csv --symbol all.v --load all.v=v.bin")
        return np.load(self.folder / "v.npy")

    def test_every_type_keeps_its_bits_and_its_shape(self) -> None:
        for scalar, dtype in TYPES.items():
            with self.subTest(scalar):
                data = np.random.default_rng(5).bytes(300 * np.dtype(dtype).itemsize)
                array = self.round_trip(scalar, data)
                self.assertEqual(
                    (array.dtype, array.shape), (np.dtype(dtype), (2, 3, 50))
                )
                self.assertEqual(array.tobytes(), data)

                with (self.folder / "v.csv").open(newline="") as file:
                    rows = list(csv.DictReader(file))
                places = [(int(row["y"]), int(row["x"]), int(row["n"])) for row in rows]
                self.assertEqual(places, list(np.ndindex(array.shape)))
                values = np.array([row["value"] for row in rows]).astype(dtype)
                np.testing.assert_array_equal(values, array.ravel())

    def test_bfloat16_widens_to_float32(self) -> None:
        wanted = np.arange(-150, 150, dtype="<f4") / 4
        array = self.round_trip("ep", wanted.view("<u2")[1::2].tobytes())
        np.testing.assert_array_equal(array.ravel(), wanted)

    def test_a_symbol_is_read_at_any_cycle(self) -> None:
        self.export(HALO, "before.npy --symbol grid.u --set T=1 --at 0")
        self.export(HALO, "after.npy --symbol grid.u --set T=1")
        before, after = (
            np.load(self.folder / f"{name}.npy") for name in ["before", "after"]
        )
        np.testing.assert_array_equal(after[0, 1, 1:-1, 0], before[0, 0, 1:-1, -2])

    def test_a_trace_has_each_thread_once_in_each_cycle(self) -> None:
        self.export(HALO, "trace.json --variant serial --set B=32")
        events = json.loads((self.folder / "trace.json").read_text())["traceEvents"]
        threads = [event["tid"] for event in events if event["name"] == "thread_name"]
        self.assertEqual(len(threads), len(set(threads)))
        slices = [event for event in events if event["ph"] == "X"]
        self.assertLessEqual({event["tid"] for event in slices}, set(threads))
        for first, second in pairwise(slices):
            if first["tid"] == second["tid"]:
                self.assertLessEqual(first["ts"] + first["dur"], second["ts"])

        (verdict,) = (event for event in events if event["ph"] == "i")
        last = [
            event for event in slices if event["ts"] + event["dur"] >= verdict["ts"]
        ]
        blocked = {
            it["args"]["file"] for it in last if it["name"].startswith("waits for room")
        }
        self.assertEqual(verdict["name"], "deadlock")
        self.assertIn("block.w", blocked)

    def test_a_close_up_is_well_formed_though_its_code_has_arrows(self) -> None:
        self.export(HALO, "pe.svg --variant serial --set B=32 --area 1,1,1,1")
        texts = ElementTree.parse(self.folder / "pe.svg").getroot().itertext()
        self.assertTrue(any("<-" in text for text in texts))
