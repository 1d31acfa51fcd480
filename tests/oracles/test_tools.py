"""The tools one by one, with NumPy writing and reading their data."""

import numpy as np
from shell import ROOT, ShellCase

VALUES = np.arange(24, dtype="<f4").reshape(2, 3, 4)


class Tools(ShellCase):
    def setUp(self):
        super().setUp()
        self.write("bench.paint", "rect(0 0 W 2) : code('double []) : name('grid)")
        self.write(
            "double.w", "import gain; sp u[n=4]; main { i in [0, 4) u[i] <- u[i] * G; }"
        )
        self.write("../common/gain.w", "sp const G = 2;")
        self.shell(
            "paint arch=sdr source=bench.paint image=a.obj map=a.map set=W=3 verbose"
            ' lib=absent lib=../common threads=8 toolflag w "-O2 -g"'
        )

    def load(self, name, order="", status=0):
        command = (
            f'miset image=a.obj out=a.img symbol=grid.u order="{order}" data={name}'
        )
        return self.shell(command, status)

    def results(self):
        self.shell("sim image=a.img core=core; miget image=core symbol=grid.u data=got")
        return np.fromfile(self.folder / "got", "<f4").reshape(VALUES.shape)

    def test_data_goes_in_in_any_order(self):
        VALUES.transpose(2, 0, 1).tofile(self.folder / "u.bin")
        self.load("u.bin", "n, y, x, _word")
        np.testing.assert_array_equal(self.results(), 2 * VALUES)

    def test_npy_in_either_order_and_endianness(self):
        for dtype, order in [("<f4", "C"), (">f4", "C"), ("<f4", "F"), (">f4", "F")]:
            with self.subTest(dtype=dtype, order=order):
                np.save(self.folder / "u.npy", VALUES.astype(dtype, order))
                self.load("u.npy")
                np.testing.assert_array_equal(self.results(), 2 * VALUES)

    def test_wrong_data_is_told_what_was_expected(self):
        for values, wanted in [
            (VALUES.astype("<f8"), "float32"),
            (VALUES.T, "[2, 3, 4]"),
        ]:
            np.save(self.folder / "u.npy", values)
            self.assertIn(wanted, self.load("u.npy", status=1))
        VALUES[0].tofile(self.folder / "u.bin")
        self.assertIn("96", self.load("u.bin", status=1))

    def test_unknown_names_are_refused(self):
        VALUES.tofile(self.folder / "u.bin")
        self.assertIn("row", self.load("u.bin", "row x n _word", status=1))
        self.assertIn(
            "`grid.u`", self.shell("miget image=a.obj symbol=gird.u decimal", 1)
        )
        self.assertIn("`cycles`", self.shell("sim image=a.obj cylces=9", 2))

    def test_an_import_stays_inside_the_folders_given(self):
        self.assertIn("gain", self.shell("paint source=bench.paint set=W=3", 1))
        self.write("../common/more.paint", "let W = 3")
        self.write("bench.paint", 'include "../common/more.paint" tile()')
        self.assertIn("more.paint", self.shell("paint source=bench.paint", 1))
        self.shell("paint source=bench.paint lib=../common")

    def test_fcmp_holds_to_its_limit(self):
        VALUES.tofile(self.folder / "a")
        (VALUES * 1.005).astype("<f2").tofile(self.folder / "b")
        self.shell("fcmp a=a b=b aformat=sp bformat=hp limit=0.01")
        self.assertIn("value 1:", self.shell("fcmp a=a b=b bformat=hp report=1", 1))

    def test_an_image_of_format_1_runs(self):
        self.shell(f"cp '{ROOT}/tests/formats/image-1.img' a.img")
        np.testing.assert_array_equal(self.results(), 2 * VALUES)
