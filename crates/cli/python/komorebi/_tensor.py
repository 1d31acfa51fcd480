"""Tensors in DRAM, and how an array is cut into their pages."""

import math
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._errors import RequestError

TILE = 32
FACE = 16
LAYOUTS = ("tile", "row_major")
# How each format's elements are stored. NumPy has no bfloat16.
STORED = {
    "uint32": "<u4",
    "int32": "<i4",
    "float32": "<f4",
    "bfloat16": "<u2",
    "uint16": "<u2",
    "uint8": "u1",
}
# The first of a tensor's compile-time arguments: it is interleaved over the DRAM banks.
IN_DRAM = 2


@dataclass(frozen=True, eq=False)
class Tensor:
    """What `Session.tensor` gives. Page p lies in DRAM bank p mod 8."""

    shape: tuple[int, ...]
    dtype: str
    layout: str
    address: int
    pages: int
    page_bytes: int
    number: int = field(repr=False)

    def accessor_args(self) -> list[int]:
        """The compile-time arguments that a kernel's `TensorAccessorArgs` reads."""
        return [IN_DRAM, self.page_bytes]

    def unpack(self, pages: NDArray[Any]) -> NDArray[Any]:
        """Puts what `Session.read` gave for this tensor back into its shape."""
        if self.layout == "row_major":
            return pages.reshape(self.shape)
        *_, rows, columns = self.shape
        down, across = math.ceil(rows / TILE), math.ceil(columns / TILE)
        faces = pages.reshape(-1, down, across, 2, 2, FACE, FACE)
        padded = faces.transpose(0, 1, 3, 5, 2, 4, 6).reshape(
            -1, down * TILE, across * TILE
        )
        return padded[:, :rows, :columns].reshape(self.shape)


def stored_type(dtype: str) -> np.dtype[Any]:
    if not isinstance(dtype, str) or dtype not in STORED:
        raise RequestError(f"a dtype is one of {list(STORED)}, not {dtype!r}")
    return np.dtype(STORED[dtype])


def encode(array: ArrayLike, dtype: str) -> NDArray[Any]:
    """An array's elements as they are stored."""
    stored, values = stored_type(dtype), np.asarray(array)
    if values.dtype.kind not in "biuf":
        raise RequestError(f"a tensor is made of real numbers, not of {values.dtype}")
    if values.size == 0:
        raise RequestError("a tensor cannot be empty")
    if dtype == "bfloat16":
        bits = values.astype(np.float32).view(np.uint32)
        nearest_even = (bits + np.uint32(0x7FFF) + (bits >> 16 & 1)) >> 16
        return np.where(np.isnan(values), 0x7FC0, nearest_even).astype(stored)
    with np.errstate(invalid="ignore"):
        elements = values.astype(stored, copy=False)
    if stored.kind != "f" and elements is not values and (elements != values).any():
        raise RequestError(f"{dtype} cannot hold {values[elements != values][0]}")
    return elements


def decode(data: bytes, tensor: Tensor) -> NDArray[Any]:
    """A row of elements for each page."""
    pages = np.frombuffer(data, stored_type(tensor.dtype)).reshape(tensor.pages, -1)
    if tensor.dtype == "bfloat16":
        return (pages.astype(np.uint32) << 16).view(np.float32)
    return pages.copy()


def paginate(elements: NDArray[Any], layout: str) -> NDArray[Any]:
    """A row for each page. A tile is four row-major faces, and is filled up with zeros."""
    if layout not in LAYOUTS:
        raise RequestError(f"a layout is one of {list(LAYOUTS)}, not {layout!r}")
    if layout == "row_major":
        return elements.reshape(-1, elements.shape[-1] if elements.ndim else 1)
    if elements.ndim < 2:
        raise RequestError(f"tiles need rows and columns, not shape {elements.shape}")
    *_, rows, columns = elements.shape
    margins = [(0, 0), (0, -rows % TILE), (0, -columns % TILE)]
    padded = np.pad(elements.reshape(-1, rows, columns), margins)
    faces = padded.reshape(-1, 2, FACE, padded.shape[-1] // TILE, 2, FACE)
    return faces.transpose(0, 3, 1, 4, 2, 5).reshape(-1, TILE * TILE)
