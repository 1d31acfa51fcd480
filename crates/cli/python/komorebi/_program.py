"""What a session loads: kernels, their buffers and their arguments."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from pathlib import Path
from typing import SupportsIndex

from ._errors import RequestError, whole, word
from ._tensor import TILE, stored_type

SOURCE_SUFFIXES = (".cpp", ".h", ".hpp")
INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*"([^"\n\0]+)"', re.MULTILINE)
LONGEST_PATTERN = 24


@dataclass(frozen=True)
class Pattern:
    """A word of A's and B's. Block k goes to the mover of letter k, round the word."""

    letters: str

    def __post_init__(self) -> None:
        shape = f"[AB]{{1,{LONGEST_PATTERN}}}"
        if not isinstance(self.letters, str) or not re.fullmatch(shape, self.letters):
            raise RequestError(
                f"a pattern is 1 to {LONGEST_PATTERN} letters, each A or B, "
                f"not {self.letters!r}"
            )

    @property
    def word(self) -> int:
        """The command argument that `km::Pattern::of` reads."""
        bits = sum(1 << at for at, letter in enumerate(self.letters) if letter == "B")
        return len(self.letters) | bits << 8


@dataclass(frozen=True)
class Buffer:
    """A circular buffer in each core's L1. A page is a tile, unless its size is given."""

    index: int
    dtype: str
    _: KW_ONLY
    pages: int
    page_bytes: int | None = None


@dataclass(frozen=True)
class BufferPair:
    """Two circular buffers of `pages` each: mover A's half, and mover B's."""

    index_a: int
    index_b: int
    dtype: str
    _: KW_ONLY
    pages: int
    page_bytes: int | None = None


@dataclass(frozen=True)
class Program:
    """`kernels` is a folder with compute.cpp, and movement.cpp or reader.cpp and writer.cpp.

    A constant such as `kHandlerBigStep` in the header `handlers` names the handler
    "big_step". `compile_args` has a list for each kernel that takes any, by the
    kernel's name. `constants` replaces the values of `constexpr` integers.
    """

    name: str
    _: KW_ONLY
    kernels: str | os.PathLike[str]
    handlers: str | os.PathLike[str] | None = None
    buffers: Sequence[Buffer | BufferPair] = ()
    compile_args: Mapping[str, Sequence[SupportsIndex]] = field(default_factory=dict)
    constants: Mapping[str, SupportsIndex] = field(default_factory=dict)


def describe(program: Program, home: Path) -> dict[str, object]:
    """The fields of a request to load. Files are named as seen from the folder `home`."""

    def name(path: Path) -> str:
        return Path(os.path.relpath(path, home)).as_posix()

    folder = Path(program.kernels).resolve()
    if not folder.is_dir():
        raise RequestError(f"there is no folder of kernels at {name(folder)}")
    header = Path(program.handlers or folder / "handlers.h")
    header = header.parent.resolve() / header.name
    if program.handlers and not header.is_file():
        raise RequestError(f"there is no header of handlers at {name(header)}")
    own = [it for it in folder.iterdir() if it.suffix in SOURCE_SUFFIXES]
    files = read_with_includes([header, *own], home)
    return {
        "name": str(program.name),
        "files": {name(path): text for path, text in files.items()},
        "kernels": "" if folder == home else name(folder),
        "handlers": name(header) if header in files else None,
        **describe_buffers(program.buffers),
        "compile_args": {
            kernel: [word(it, f"a compile-time argument of {kernel}") for it in words]
            for kernel, words in program.compile_args.items()
        },
        "constants": {
            constant: whole(value, constant, least=-(2**31))
            for constant, value in program.constants.items()
        },
    }


def read_with_includes(paths: list[Path], home: Path) -> dict[Path, str]:
    """Leaves out what is not there: the compiler knows whether it is needed."""
    files: dict[Path, str] = {}
    while paths:
        path = Path(os.path.normpath(paths.pop()))
        if path not in files and os.path.isfile(path):
            files[path] = path.read_bytes().decode(errors="replace")
            for included in INCLUDE.findall(files[path]):
                paths += [path.parent / included, home / included]
    return files


def describe_buffers(buffers: Iterable[object]) -> dict[str, list[object]]:
    described: dict[str, list[object]] = {"buffers": [], "pairs": []}
    for it in buffers:
        if not isinstance(it, Buffer | BufferPair):
            raise RequestError(f"expected a Buffer or a BufferPair, not {it!r}")
        tile_bytes = TILE * TILE * stored_type(it.dtype).itemsize
        page_bytes = tile_bytes if it.page_bytes is None else it.page_bytes
        size = {
            "page_bytes": whole(page_bytes, "a buffer's page_bytes", least=1),
            "pages": whole(it.pages, "a buffer's pages", least=1),
        }
        if isinstance(it, Buffer):
            index = whole(it.index, "a buffer's index")
            described["buffers"].append({"index": index, **size})
        else:
            halves = [whole(i, "a half's index") for i in (it.index_a, it.index_b)]
            described["pairs"].append({"halves": halves, **size})
    return described
