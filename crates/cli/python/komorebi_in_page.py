"""Runs a script under Pyodide, where the simulator is a JavaScript object."""

import io
import json
import sys
from collections.abc import Callable
from typing import Any

import komorebi_launch as launch


class PageDevice:
    def __init__(self, chip: Any) -> None:
        self._chip = chip
        self._was_used = False
        self._is_open = True

    def call(self, request: str, data: bytes) -> tuple[str, bytes]:
        reply: str = self._chip.call(request, data)
        self._was_used |= "command" in json.loads(reply)
        return reply, self._chip.takeBytes().to_bytes()

    def close(self) -> None:
        if not self._is_open:
            return
        self._is_open = False
        if self._was_used:
            reply = json.loads(self._chip.call('{"op": "recording"}', b""))
            if error := reply.get("error"):
                print(f"This run cannot be shown: {error['text']}", file=sys.stderr)
            else:
                self._chip.keep()
        self._chip.free()


def run(script: str, open_chip: Callable[[], Any]) -> str:
    """Gives the script's failure as JSON, or null."""
    devices: list[PageDevice] = []

    def open_device() -> PageDevice:
        devices.append(PageDevice(open_chip()))
        return devices[-1]

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(line_buffering=True)
    # The package takes the script's folder from here when it is imported.
    sys.argv = [script]
    from komorebi import _device

    _device.open_device = open_device
    try:
        failure = launch.run(script)
    except SystemExit as ending:
        message = f"The script exited with: {ending.code}"
        failure = launch.Failure(message, None, None) if ending.code else None
    for device in devices:
        device.close()
    sys.stdout.flush()
    sys.stderr.flush()
    return json.dumps(failure._asdict() if failure else None)
