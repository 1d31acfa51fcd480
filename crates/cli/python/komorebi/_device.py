"""The way to a simulated chip: requests and replies in JSON, with bytes beside them."""

import contextlib
import json
import os
import struct
import subprocess
import sys
from collections.abc import Callable
from typing import Any, Protocol

from ._errors import BY_KIND, KomorebiError

LENGTHS = struct.Struct("<II")


class Device(Protocol):
    def call(self, request: str, data: bytes) -> tuple[str, bytes]: ...

    def close(self) -> None: ...


class PipedDevice:
    """A chip in a process of its own, so that the script keeps its standard streams."""

    def __init__(self) -> None:
        program = os.environ.get("FABRICSCOPE_DEVICE")
        if not program:
            raise KomorebiError(
                "this stand-in for komorebi needs its simulator: "
                "start the script with `fabricscope run SCRIPT.py`"
            )
        self._process = subprocess.Popen(
            [program, "device"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )

    def call(self, request: str, data: bytes) -> tuple[str, bytes]:
        pipe, text = self._process.stdin, request.encode()
        assert pipe
        with contextlib.suppress(BrokenPipeError):  # Reading will tell of it.
            pipe.writelines([LENGTHS.pack(len(text), len(data)), text, data])
            pipe.flush()
        reply, data = map(self._read, LENGTHS.unpack(self._read(LENGTHS.size)))
        return reply.decode(), data

    def _read(self, count: int) -> bytes:
        assert self._process.stdout
        data: bytes = self._process.stdout.read(count)
        if len(data) < count:
            raise KomorebiError("the simulator's process has ended")
        return data

    def close(self) -> None:
        self._process.kill()
        self._process.communicate()


# The page, which has no processes, puts its own here.
open_device: Callable[[], Device] = PipedDevice


def ask(
    device: Device, op: str, data: bytes = b"", **fields: object
) -> tuple[dict[str, Any], bytes]:
    """Makes a request, prints its warnings and raises its error."""
    text, data = device.call(json.dumps({"op": op, **fields}), data)
    reply = json.loads(text)
    for warning in reply.get("warnings", []):
        sys.stdout.flush()
        print(warning, file=sys.stderr)
    if error := reply.get("error"):
        kind = BY_KIND.get(error["kind"], KomorebiError)
        raise kind(error["text"], error["file"], error["line"])
    return reply, data
