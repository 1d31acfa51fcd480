"""The stand-in for komorebi, through `fabricscope run SCRIPT.py`."""

import textwrap

from shell import ShellCase

PREAMBLE = """\
import komorebi as km, numpy as np
session = km.Session()
def load(**more):
    buffers = [km.Buffer(0, "uint32", pages=1), km.BufferPair(1, 2, "uint32", pages=4)]
    more = {"buffers": buffers, "compile_args": {"movement": [2, 4096]}, **more}
    return session.load(km.Program("test", kernels="kernels", **more))
"""
MOVEMENT = """\
#include "../common/block.h"
void kernel_main() {
    km::Movement mover;
    mover.run([&](const km_command_t& command) {
        const auto from = TensorAccessor(TensorAccessorArgs<0>(), command.a0);
        const auto to = TensorAccessor(TensorAccessorArgs<0>(), command.a1);
        const auto pattern = km::Pattern::of(command.a3);
        BODY
    });
}
"""
COPY = """return mover.move(
    km::Stream(km::kMoveRead, from, 0, command.a2, kBlock, 1, {1, 2}, pattern),
    km::Stream(km::kMoveWrite, to, 0, command.a2, kBlock, 1, {1, 2}, pattern));"""
# Its pattern has no letters.
SUBMIT = """
    run, tile = load(), session.tensor([[1]], "uint32").address
    run.wait(run.submit("big_step", (3, 1), [tile, tile, 1, 0]), timeout=1e-4)
"""


class Komorebi(ShellCase):
    def script(self, text, body=COPY, status=0):
        self.write("common/block.h", "constexpr uint32_t kBlock = 2;")
        self.write("kernels/handlers.h", "constexpr uint32_t kHandlerBigStep = 4;")
        self.write("kernels/movement.cpp", MOVEMENT.replace("BODY", body))
        self.write(
            "kernels/compute.cpp",
            "void kernel_main() { km::Compute it; it.run([](auto&) {}); }",
        )
        self.write("host.py", PREAMBLE + textwrap.dedent(text))
        return self.shell('"$FABRICSCOPE" run host.py', status)

    def test_a_copy_arrives_and_two_movers_are_faster(self):
        printed = self.script("""
            array = np.random.default_rng(1).integers(0, 2**32, (2, 100, 150))
            source = session.tensor(array, "uint32")
            run, times = load(), []
            for letters in "A", "BA":
                copy = session.tensor(0 * array, "uint32")
                args = [source.address, copy.address, copy.pages, km.Pattern(letters).word]
                result = run.wait(run.submit("big_step", (7, 1), args))
                assert (copy.unpack(*session.read(copy)) == array).all()
                times.append(result.microseconds)
            print(run.handlers, source.pages, result.written_bytes, times[1] < times[0])
        """)
        self.assertEqual(printed, "{'big_step': 4} 40 163840 True\n")

    def test_a_tile_is_four_faces(self):
        printed = self.script("""
            array = np.arange(64 * 96).reshape(64, 96)
            tiles, rows = [session.tensor(array, "uint16", it) for it in ("tile", "row_major")]
            by_tile, by_row = session.read(tiles, rows)
            for y, x in np.ndindex(array.shape):
                face = 2 * (y % 32 // 16) + x % 32 // 16
                at = y // 32 * 3 + x // 32, 256 * face + 16 * (y % 16) + x % 16
                assert by_tile[at] == by_row[y, x] == array[y, x]
            print(tiles.accessor_args(), rows.pages, rows.page_bytes)
        """)
        self.assertEqual(printed, "[2, 2048] 64 192\n")

    def test_bfloat16_rounds_to_the_nearest_even(self):
        printed = self.script("""
            values = [[257, 259, 258.5, -1.5, 3.4e38, np.nan]]
            tensor = session.tensor(values, "bfloat16")
            print(*tensor.unpack(*session.read(tensor))[0])
        """)
        self.assertEqual(printed, "256.0 260.0 258.0 -1.5 inf nan\n")

    def test_wrong_arguments_are_explained(self):
        cases = {
            "km.Pattern('AC')": "each A or B",
            "km.Pattern('A' * 25)": "1 to 24 letters",
            "session.tensor([[1]], 'bfp8')": "a dtype is one of",
            "session.tensor([[-1]], 'uint32')": "uint32 cannot hold -1",
            "session.tensor([1], 'uint32')": "rows and columns",
            "session.tensor([[1]], 'uint32', 'rows')": "a layout is one of",
            "session.read(km.Session().tensor([[1]], 'uint8'))": "that it has made",
            "session.load(km.Program('x', kernels='absent'))": "no folder",
            "load(buffers=[km.Buffer(0, 'uint32', pages=0)])": "pages must be from 1",
            "load(buffers=[km.Buffer(0, 'uint32', pages=400)])": "L1",
            "load().submit('big_stp')": "big_step",
            "load().submit('big_step', 3)": "(first core, count)",
            "load().submit('big_step', (119, 2))": "cores",
            "load().submit('big_step', args=[0, 1.5])": "a1 must be an integer",
            "load().submit('big_step', args=[km.Pattern('AB')])": ".word",
            "load().submit('big_step', args=[2**32])": "a0 must be from",
            "(load(), load())[0].submit('big_step')": "has been stopped",
            "session.close(); load()": "closed",
        }
        printed = self.script(f"""
            for call in {list(cases)}:
                try:
                    exec(call)
                except km.RequestError as error:
                    print(repr(error))
        """)
        for line, words in zip(printed.splitlines(), cases.values(), strict=True):
            self.assertIn(words, line)

    def test_a_kernels_mistake_is_raised_with_its_line(self):
        cases = {
            "float x;": "CompileError: kernels/movement.cpp:8:9: ",
            COPY: "GaveUp: kernels/movement.cpp:8:",
            "cb_wait_front(1 + km::mover(), 1);": "Deadlock: ",
            "return 1 / command.a3;": "Fault: kernels/movement.cpp:8:",
            "for (;;) {}": "Timeout: ",
        }
        for body, words in cases.items():
            with self.subTest(body):
                printed = self.script(SUBMIT, body, status=1)
                self.assertIn(f"\nkomorebi.{words}", printed)
                self.assertNotIn("_session.py", printed)

    def test_a_traceback_has_only_the_scripts_frames(self):
        self.write("helper.py", "import json\ndef parse(): json.loads('?')")
        printed = self.script("import helper\nhelper.parse()", status=1)
        frames = [it.strip() for it in printed.splitlines() if "File" in it]
        wanted = ['"host.py", line 8, in <module>', '"helper.py", line 2, in parse']
        self.assertEqual(frames, [f"File {it}" for it in wanted])

    def test_a_script_has_its_streams_its_arguments_and_its_exit_code(self):
        self.write("echo.py", "import sys\nprint(input(), sys.argv[1:])\nsys.exit(7)")
        printed = self.shell('echo hi | "$FABRICSCOPE" run echo.py -- -n 1', status=7)
        self.assertEqual(printed, "hi ['-n', '1']\n")

    def test_what_is_missing_is_named(self):
        self.write("empty.py", "")
        self.write("bare", '#!/bin/sh\nexec python3 -S "$@"')
        cases = {
            'PYTHON=./absent "$FABRICSCOPE" run empty.py': "`./absent` was not found",
            'chmod +x bare; PYTHON=./bare "$FABRICSCOPE" run empty.py': "needs NumPy",
            '"$FABRICSCOPE" run absent.py': "there is no script absent.py",
            '"$FABRICSCOPE" run empty.py --json': "takes no options",
        }
        for command, words in cases.items():
            self.assertIn(words, self.shell(command, status=2))
