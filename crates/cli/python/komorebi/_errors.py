"""What can go wrong, and the checks of arguments that the modules share."""

import operator
from typing import SupportsIndex


class KomorebiError(Exception):
    """`file` and `line` are those of the kernel at fault, if one is."""

    __module__ = "komorebi"

    def __init_subclass__(cls) -> None:
        cls.__module__ = KomorebiError.__module__

    def __init__(
        self, text: str, file: str | None = None, line: int | None = None
    ) -> None:
        super().__init__(text)
        self.file = file
        self.line = line


class RequestError(KomorebiError, ValueError):
    """A call's arguments are wrong, or past a limit."""


class CompileError(KomorebiError):
    """A kernel has an error."""


class GaveUp(KomorebiError):
    """A handler returned false. The program can take further commands."""


class Deadlock(KomorebiError):
    """A kernel waits for something that can never come."""


class Fault(KomorebiError):
    """A kernel did what it may not, such as dividing by zero."""


class Timeout(KomorebiError, TimeoutError):
    """A command had not ended in time."""


BY_KIND: dict[str, type[KomorebiError]] = {
    "request": RequestError,
    "compile": CompileError,
    "gave-up": GaveUp,
    "deadlock": Deadlock,
    "starved": Deadlock,
    "fault": Fault,
    "timeout": Timeout,
}


def whole(value: SupportsIndex, what: str, least: int = 0) -> int:
    """Checks that a value is an integer from `least` up that 32 bits can hold."""
    try:
        number = operator.index(value)
    except TypeError:
        raise RequestError(f"{what} must be an integer, not {value!r}") from None
    if not least <= number < 2**32:
        raise RequestError(f"{what} must be from {least} to {2**32 - 1}, not {number}")
    return number


def word(value: SupportsIndex, what: str) -> int:
    """The 32 bits of an integer, with a sign or without."""
    return whole(value, what, least=-(2**31)) % 2**32
