"""Runs a script as Python would, but shows only the script's own part of a traceback."""

import importlib.util
import os
import runpy
import sys
import sysconfig
import traceback
from pathlib import Path
from typing import NamedTuple

OLDEST_PYTHON = (3, 11)
WRONG_USAGE = 2
# The folders of this file and the package, and of Python's libraries.
OTHERS = [
    Path(__file__).parent,
    *(Path(sysconfig.get_path(it)) for it in ("stdlib", "purelib", "platlib")),
]


class Failure(NamedTuple):
    """`file` is as seen from the script's folder."""

    message: str
    file: "str | None"
    line: "int | None"


def run(script: str) -> "Failure | None":
    """Prints the traceback of an exception that ends the script. `SystemExit` passes."""
    path = Path(script).resolve()
    sys.argv[0] = str(path)
    sys.path.insert(0, str(path.parent))
    try:
        runpy.run_path(str(path), run_name="__main__")
    except Exception as error:  # noqa: BLE001
        return report(error, path.parent)
    return None


def report(error: Exception, home: Path) -> Failure:
    told = traceback.TracebackException.from_exception(error)
    trim(told, home)
    sys.stdout.flush()
    print("".join(told.format()), end="", file=sys.stderr)

    message = f"{type(error).__name__}: {error}".removesuffix(": ")
    if isinstance(error, SyntaxError) and error.filename:
        return Failure(
            f"{type(error).__name__}: {error.msg}", told.filename, error.lineno
        )
    if type(error).__module__ == "komorebi" and vars(error).get("file"):
        return Failure(message, vars(error)["file"], vars(error)["line"])
    if told.stack:
        return Failure(message, told.stack[-1].filename, told.stack[-1].lineno)
    return Failure(message, None, None)


def trim(told: traceback.TracebackException, home: Path) -> None:
    """Drops the frames of libraries, and shortens the others' file names."""
    told.stack[:] = [frame for frame in told.stack if is_own(Path(frame.filename))]
    for place in [told, *told.stack]:
        if name := getattr(place, "filename", None):
            place.filename = name.removeprefix(f"{home}{os.sep}")
    for inner in [told.__cause__, told.__context__, *(told.exceptions or [])]:
        if inner:
            trim(inner, home)


def is_own(file: Path) -> bool:
    is_library = "site-packages" in file.parts or any(map(file.is_relative_to, OTHERS))
    return file.is_file() and not is_library


def main() -> int:
    if sys.version_info < OLDEST_PYTHON:
        lack = f"Python 3.11 or later, and {sys.executable} is older"
    elif not importlib.util.find_spec("numpy"):
        lack = f"NumPy: install it with `{sys.executable} -m pip install numpy`"
    else:
        del sys.argv[0]
        return 1 if run(sys.argv[0]) else 0
    print(f"error: a script needs {lack}", file=sys.stderr)
    return WRONG_USAGE


if __name__ == "__main__":
    sys.exit(main())
