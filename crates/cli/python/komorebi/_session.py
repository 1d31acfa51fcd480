"""A chip, the program that is loaded on it, and that program's commands."""

import math
import sys
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self, SupportsIndex

from numpy.typing import ArrayLike, NDArray

from . import _device
from ._errors import RequestError, whole, word
from ._program import Pattern, Program, describe
from ._tensor import Tensor, decode, encode, paginate

CORES = 120
# Kernels' files are named as seen from the script's folder, as the editor names them.
HOME = Path(sys.argv[0]).resolve().parent


@dataclass(frozen=True)
class Handle:
    """A command that has been submitted."""

    handler: str
    number: int
    run: "Run" = field(repr=False)


@dataclass(frozen=True)
class Result:
    """A command that has ended. Its time is the simulated chip's."""

    cycles: int
    microseconds: float
    read_bytes: int
    written_bytes: int


class Session:
    """A simulated Blackhole with empty memory. Use it in a `with` statement."""

    def __init__(self) -> None:
        self._device: _device.Device | None = _device.open_device()
        self._tensors: set[Tensor] = set()
        self._run: Run | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        if kind is not None:
            # Finishing its commands could only raise an error that hides this one.
            self._run = None
        self.close()

    def close(self) -> None:
        """Stops the program, and gives up the chip."""
        try:
            if self._run:
                self._run.stop()
        finally:
            if self._device:
                self._device.close()
            self._device = None

    def tensor(self, array: ArrayLike, dtype: str, layout: str = "tile") -> Tensor:
        """Puts an array into DRAM. A page is a "tile", or a row if it is "row_major"."""
        elements = encode(array, dtype)
        pages = paginate(elements, layout)
        count, size = len(pages), pages[0].nbytes
        data = pages.tobytes()
        if data.count(0) == len(data):
            data = b""  # The chip fills in zeros, and a recording stays small.
        reply, _ = self._ask("tensor", data, pages=count, page_bytes=size)
        address, number = reply["address"], reply["tensor"]
        tensor = Tensor(elements.shape, dtype, layout, address, count, size, number)
        self._tensors.add(tensor)
        return tensor

    def load(self, program: Program) -> "Run":
        """Compiles a program and starts it on every core, in place of any other."""
        if not isinstance(program, Program):
            raise RequestError(f"expected a Program, not {program!r}")
        fields = describe(program, HOME)
        if self._run:
            self._run.stop()
        reply, _ = self._ask("load", b"", **fields)
        self._run = Run(self, reply["handlers"])
        return self._run

    def read(self, *tensors: Tensor) -> tuple[NDArray[Any], ...]:
        """An array for each tensor, with a row for each page, as DRAM has it now."""
        if not all(isinstance(it, Tensor) and it in self._tensors for it in tensors):
            raise RequestError("a session can read only the tensors that it has made")
        return tuple(
            decode(self._ask("read", tensor=it.number)[1], it) for it in tensors
        )

    def _ask(
        self, op: str, data: bytes = b"", **fields: object
    ) -> tuple[dict[str, Any], bytes]:
        if not self._device:
            raise RequestError("the session is closed")
        return _device.ask(self._device, op, data, **fields)


class Run:
    """A loaded program. `handlers` has the number of each of its handlers, by name."""

    def __init__(self, session: Session, handlers: dict[str, int]) -> None:
        self._session = session
        self.handlers = handlers

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        if kind is None:
            self.stop()

    def submit(
        self,
        handler: str,
        group: tuple[SupportsIndex, SupportsIndex] = (0, CORES),
        args: Iterable[SupportsIndex] = (),
    ) -> Handle:
        """Sends a command to a group, (first core, count). `args` become a0 to a9."""
        if self._session._run is not self:
            raise RequestError("the program has been stopped")
        if not isinstance(handler, str):
            raise RequestError(f"a handler is one of {list(self.handlers)}, by name")
        try:
            first, count = group
        except (TypeError, ValueError):
            raise RequestError(f"a group is (first core, count), not {group}") from None
        reply, _ = self._session._ask(
            "submit",
            handler=handler,
            first=whole(first, "a group's first core"),
            count=whole(count, "a group's count"),
            args=[_argument(it, f"argument a{at}") for at, it in enumerate(args)],
        )
        return Handle(handler, reply["command"], self)

    def wait(self, handle: Handle, timeout: float | None = None) -> Result:
        """Runs the chip until the command has ended, for at most `timeout` of its seconds."""
        if not isinstance(handle, Handle) or handle.run is not self:
            raise RequestError("a run can wait only for what its `submit` has given")
        if timeout is not None and not timeout >= 0:
            raise RequestError(f"a timeout cannot be {timeout} seconds")
        seconds = None if timeout is None or math.isinf(timeout) else float(timeout)
        reply, _ = self._session._ask("wait", command=handle.number, timeout=seconds)
        return Result(
            reply["cycles"],
            reply["microseconds"],
            reply["read_bytes"],
            reply["written_bytes"],
        )

    def stop(self) -> None:
        """Lets the commands that are open end, and unloads the program."""
        if self._session._run is self:
            self._session._run = None
            self._session._ask("stop")


def _argument(value: SupportsIndex | Pattern, what: str) -> int:
    if isinstance(value, Pattern):
        raise RequestError(f"{what} is a Pattern: pass its `.word`")
    return word(value, what)
