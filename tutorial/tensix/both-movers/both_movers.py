"""Times a copy on one core, by mover A alone and then by both movers."""

from pathlib import Path

import komorebi as km
import numpy as np

KERNELS = Path(__file__).resolve().parent / "kernels"
TILES = 256
PATTERNS = ["A", "AB"]

matrix = np.arange(TILES * 1024, dtype=np.uint32).reshape(-1, 32)

with km.Session() as session:
    source = session.tensor(matrix, "uint32", "tile")
    copies = [session.tensor(np.zeros_like(matrix), "uint32", "tile") for _ in PATTERNS]
    pair = km.BufferPair(0, 1, "uint32", page_bytes=source.page_bytes, pages=16)
    run = session.load(
        km.Program(
            "both_movers",
            kernels=KERNELS,
            handlers=KERNELS / "handlers.h",
            buffers=[pair],
            compile_args={"movement": source.accessor_args()},
        )
    )

    for letters, copy in zip(PATTERNS, copies, strict=True):
        args = [source.address, 0, copy.address, 0, TILES, km.Pattern(letters).word]
        command = run.submit("copy", group=(0, 1), args=args)
        time = run.wait(command).microseconds
        print(f"pattern {letters:2}: {TILES} tiles in {time:.1f} microseconds")
    run.stop()

    wanted, *got = session.read(source, *copies)
    assert all(np.array_equal(pages, wanted) for pages in got), "a copy differs"
    print("both copies match the source, tile for tile")
