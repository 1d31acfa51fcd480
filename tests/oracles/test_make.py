"""The examples, through their Makefiles. Each compares its results with NumPy's, bit for bit."""

import shutil

from shell import ROOT, ShellCase


class Make(ShellCase):
    def copy(self, example):
        made = shutil.ignore_patterns("test-*")
        shutil.copytree(
            ROOT / "examples" / example, self.folder, ignore=made, dirs_exist_ok=True
        )

    def test_every_row_of_shallow_water_passes(self):
        self.copy("shallow-water")
        self.assertEqual(self.shell("make").count("PASS"), 4)

    def test_every_row_of_grid_dot_passes(self):
        self.copy("grid-dot")
        self.assertEqual(self.shell("make").count("PASS"), 5)

    def test_a_wrong_result_fails_its_row_and_shows_the_log(self):
        self.copy("grid-dot")
        reference = (self.folder / "ref.py").read_text()
        self.write("ref.py", reference.replace("y + -dot", "y + dot"))
        printed = self.shell("make TEST=smoke", status=2)
        self.assertRegex(printed, r"(?s)FAIL.*test-smoke/make-log.*differ")

    def test_a_changed_row_is_made_afresh(self):
        self.write("bench.paint", "tile() : code('k [N:N M:M]) : name('pe)")
        self.write("k.w", "xp param N, M; xp v[2] = {N, M};")
        self.write("own.mk", "M = 7\nPAINTVARS = N=$(N) M\nwanted:; echo $(N) > $@\n")
        self.write(
            "Makefile",
            "include $(FLUTEMK)\ninclude $(TESTMK)\ninclude own.mk\n"
            "test: bench-sim.core wanted; miget image=$< symbol=pe.v decimal > got",
        )
        for n in (3, 9):
            self.write("test.rc", f"smoke N={n}")
            printed = self.shell("make; cat test-smoke/wanted test-smoke/got")
            self.assertTrue(printed.endswith(f"{n}\n{n}\n7\n"), printed)
        self.assertNotIn("PASS", self.shell("make -n"))

    def test_files_as_people_save_them(self):
        self.copy("shallow-water")
        for path in [
            *self.folder.glob("*.w"),
            *self.folder.glob("*.paint"),
            self.folder / "test.rc",
        ]:
            text = (
                path.read_text("utf-8")
                .replace("    ", "\t")
                .replace(" = ", "\u00a0=\u00a0")
            )
            self.write(path.name, "\ufeff" + text.replace("\n", "\r\n"))
        self.assertIn("PASS", self.shell("make TEST=smoke"))
