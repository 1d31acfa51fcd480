"""A core's two movers copy a matrix, through a circular buffer of each size."""

from pathlib import Path

import komorebi as km
import numpy as np

KERNELS = Path(__file__).resolve().parent / "kernels"
BLOCKS = 16
BLOCK_TILES = 4  # kBlockTiles

matrix = np.arange(BLOCKS * BLOCK_TILES * 1024, dtype=np.uint32).reshape(-1, 32)

with km.Session() as session:
    source = session.tensor(matrix, "uint32", "tile")
    layout = source.accessor_args()
    for pages in (4, 8, 16):
        copy = session.tensor(np.zeros_like(matrix), "uint32", "tile")
        pipes = [
            km.Buffer(i, "uint32", page_bytes=source.page_bytes, pages=pages)
            for i in (0, 1)
        ]
        run = session.load(
            km.Program(
                "pipe",
                kernels=KERNELS,
                handlers=KERNELS / "handlers.h",
                buffers=pipes,
                compile_args={"reader": layout, "writer": layout},
            )
        )
        command = run.submit(
            "copy", group=(26, 1), args=[source.address, copy.address, BLOCKS]
        )
        time = run.wait(command).microseconds
        run.stop()
        same = np.array_equal(*session.read(source, copy))
        print(
            f"{pages:2} pages: {time:4.1f} microseconds, {'the same' if same else 'changed'}"
        )
