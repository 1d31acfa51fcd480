"""The closed-loop lesson's route, followed through the region dump with no help from the engine."""

import json
import os
import subprocess
import unittest
from itertools import product
from pathlib import Path

LESSON = Path(__file__).parents[2] / "tutorial/ext-routing/space-filling-route"

RIGHT, UP, LEFT, DOWN, CORE = 1, 2, 4, 8, 16
# For each output: the step to the next PE, and the port by which a wavelet enters it.
LINKS = {RIGHT: (1, 0, LEFT), UP: (0, 1, DOWN), LEFT: (-1, 0, RIGHT), DOWN: (0, -1, UP)}
ORIGIN = (0, 0)


def dump(width, height):
    command = [os.environ["FABRICSCOPE"], "regions", LESSON]
    command += ["--set", f"NX={width}", "--set", f"NY={height}"]
    return json.loads(subprocess.check_output(command))


def painted(parts, x=0, y=0):
    """Yields each PE with each of its rules."""
    for part in parts:
        left, bottom = x + part["x"], y + part["y"]
        if part["kind"] == "repeat":
            for k in range(part["count"]):
                yield from painted(
                    part["parts"], left + k * part["dx"], bottom + k * part["dy"]
                )
        else:
            for i, j, rule in product(
                range(part["width"]), range(part["height"]), part["rules"]
            ):
                yield (left + i, bottom + j), rule


def follow(rules):
    """The PEs that a wavelet from the origin passes, and whether it gets back to the core."""
    path, output = [ORIGIN], rules[ORIGIN]["ort"][0]
    while output in LINKS:
        dx, dy, entry = LINKS[output]
        pe = (path[-1][0] + dx, path[-1][1] + dy)
        if pe == ORIGIN:
            return path, (rules[pe]["irt"][1], rules[pe]["ort"][1]) == (entry, CORE)
        if pe not in rules or rules[pe]["irt"] != [entry]:
            break
        path.append(pe)
        output = rules[pe]["ort"][0]
    return path, False


class Route(unittest.TestCase):
    def test_the_loop_passes_every_pe_once(self):
        for width, height in product(range(2, 8), repeat=2):
            if width * height % 2 == 0:
                with self.subTest(width=width, height=height):
                    path, closed = follow(dict(painted(dump(width, height)["parts"])))
                    self.assertTrue(closed)
                    self.assertEqual(
                        sorted(path), list(product(range(width), range(height)))
                    )

    def test_an_odd_width_swaps_the_axes(self):
        origin = dict(painted(dump(5, 4)["parts"]))[ORIGIN]
        self.assertEqual((origin["irt"], origin["ort"]), ([CORE, UP], [RIGHT, CORE]))
        self.assertTrue(origin["ring"])

    def test_odd_by_odd_does_not_close(self):
        rules = dict(painted(dump(3, 3)["parts"]))
        path, closed = follow(rules)
        self.assertEqual((len(rules), len(path), closed), (7, 5, False))

    def test_repeats_stay_symbolic(self):
        small, wafer = dump(8, 8), dump(1000, 1000)
        self.assertEqual(
            (wafer["format"], wafer["width"], wafer["height"]), (1, 1000, 1000)
        )
        self.assertLess(len(json.dumps(wafer)), 1.1 * len(json.dumps(small)))
