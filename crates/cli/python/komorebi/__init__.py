"""A stand-in for komorebi, over Fabricscope's simulator of a Blackhole.

This is not the real package, and it drives no card. It has the calls that a script
needs to place tensors, load kernels and time commands. Its times are simulated.
"""

from ._errors import (
    CompileError,
    Deadlock,
    Fault,
    GaveUp,
    KomorebiError,
    RequestError,
    Timeout,
)
from ._program import Buffer, BufferPair, Pattern, Program
from ._session import Handle, Result, Run, Session
from ._tensor import Tensor

IS_STAND_IN = True

__all__ = [
    "IS_STAND_IN",
    "Buffer",
    "BufferPair",
    "CompileError",
    "Deadlock",
    "Fault",
    "GaveUp",
    "Handle",
    "KomorebiError",
    "Pattern",
    "Program",
    "RequestError",
    "Result",
    "Run",
    "Session",
    "Tensor",
    "Timeout",
]


def __getattr__(name: str) -> object:
    raise AttributeError(
        f"Fabricscope's stand-in for komorebi has no {name!r}", name=name
    )
