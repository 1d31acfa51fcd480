"""One core copies a matrix from DRAM to DRAM."""

from pathlib import Path

import komorebi as km
import numpy as np

KERNELS = Path(__file__).resolve().parent / "kernels"
TILES = 8
CORE = 26

with km.Session() as session:
    matrix = np.arange(TILES * 1024, dtype=np.uint32).reshape(-1, 32)
    source = session.tensor(matrix, "uint32", "tile")
    copy = session.tensor(np.zeros_like(matrix), "uint32", "tile")
    desk = km.Buffer(0, "uint32", page_bytes=source.page_bytes, pages=8)
    run = session.load(
        km.Program(
            "dram",
            kernels=KERNELS,
            handlers=KERNELS / "handlers.h",
            buffers=[desk],
            compile_args={"reader": source.accessor_args()},
        )
    )
    command = run.submit(
        "copy", group=(CORE, 1), args=[source.address, copy.address, TILES]
    )
    print(f"{TILES} tiles took {run.wait(command).microseconds:.1f} microseconds")
    run.stop()

    wanted, got = session.read(source, copy)
    print(f"{(wanted == got).all(axis=1).sum()} of them came through unchanged")
