"""What a planner knows of its arguments: layouts, but no addresses or contents."""
# mypy: disable-error-code="import-not-found"

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import torch

from anywarp.torch.gpu.calls import Slot

Shape = tuple[int, ...]
DType = Any

FLOATS = (torch.float32, torch.float64, torch.float16, torch.bfloat16)
# The types that kernels handle, by their names there.
TYPES = {
    torch.float32: "float",
    torch.float64: "double",
    torch.float16: "Half",
    torch.bfloat16: "Brain",
    torch.int64: "Long",
    torch.int32: "int",
    torch.int16: "short",
    torch.int8: "signed char",
    torch.uint8: "unsigned char",
    torch.bool: "bool",
}
# Kernels count in 32 bits.
LIMIT = 2**31 - 2**20


class Unhandled(Exception):
    """The call is left to the CPU's kernel, which also reports its errors."""


def require(condition: object) -> None:
    if not condition:
        raise Unhandled


def wide(dtype: DType) -> DType:
    """The type in which `dtype` is computed."""
    return torch.float32 if dtype in (torch.float16, torch.bfloat16) else dtype


class Number:
    """A number on the host that may differ at each call. It equals no constant."""

    def __init__(self, slot: int, example: Any, dtype: DType) -> None:  # noqa: ANN401
        self.slot, self.example, self.dtype = slot, example, dtype


class View(NamedTuple):
    """Elements of the tensor in `slot`. Without one, each element is its own offset."""

    slot: int | None
    dtype: DType
    shape: Shape
    strides: Shape
    offset: int = 0

    @property
    def rank(self) -> int:
        return len(self.shape)

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    @property
    def span(self) -> int:
        """The elements from the first to the last."""
        return self.size and 1 + sum((n - 1) * abs(s) for n, s in zip(self.shape, self.strides))

    @property
    def start(self) -> Slot:
        assert self.slot is not None
        return Slot(self.slot, self.offset * self.dtype.itemsize)

    def has_strides(self, strides: Shape) -> bool:
        return all(n == 1 or a == b for n, a, b in zip(self.shape, self.strides, strides))

    @property
    def is_contiguous(self) -> bool:
        return self.has_strides(packed(self.shape))

    @property
    def is_dense(self) -> bool:
        order = sorted(range(self.rank), key=self.strides.__getitem__)
        return self.has_strides(packed(self.shape, order))

    @property
    def is_channels_last(self) -> bool:
        """As PyTorch guesses it, which goes by the strides of axes of length one too."""
        if self.rank not in (4, 5) or not self.strides[1]:
            return False
        least = self.strides[1]
        for axis in channels_last(self.rank):
            if not self.shape[axis] or self.strides[axis] < least:
                return False
            if axis == 0 and least == self.strides[1]:
                return False
            least = self.strides[axis] * self.shape[axis]
        return True

    def axis(self, dim: int) -> int:
        """`dim`, counted from the front. A single element has one axis."""
        rank = max(self.rank, 1)
        require(-rank <= dim < rank)
        return dim % rank

    def axes(self, dims: Sequence[int] | None) -> list[int]:
        """To name none is to name all."""
        axes = sorted(map(self.axis, dims or range(max(self.rank, 1))))
        require(len(set(axes)) == len(axes))
        return axes

    def restrided(self, shape: Iterable[int], strides: Iterable[int]) -> View:
        return View(self.slot, self.dtype, tuple(shape), tuple(strides), self.offset)

    def moved(self, elements: int) -> View:
        return self._replace(offset=self.offset + elements)

    def reshaped(self, *shape: int) -> View:
        require(self.is_contiguous and math.prod(shape) == self.size)
        return self.restrided(shape, packed(shape))

    def expanded(self, shape: Shape) -> View:
        if shape == self.shape:
            return self
        extra = len(shape) - self.rank
        require(extra >= 0 and all(n in (1, m) for n, m in zip(self.shape, shape[extra:])))
        strides = (s if n == m else 0 for n, m, s in zip(self.shape, shape[extra:], self.strides))
        return self.restrided(shape, (*[0] * extra, *strides))

    def spliced(self, axis: int, count: int, shape: Shape, strides: Shape = ()) -> View:
        """With other axes in place of `count` from `axis` on. By default these do not move."""
        strides, end = strides or (0,) * len(shape), axis + count
        return self.restrided(
            self.shape[:axis] + shape + self.shape[end:],
            self.strides[:axis] + strides + self.strides[end:],
        )

    def narrowed(self, axis: int, first: int, length: int) -> View:
        stride = self.strides[axis]
        return self.spliced(axis, 1, (length,), (stride,)).moved(first * stride)

    def along(self, axis: int, rank: int) -> View:
        """With its first axis at `axis` of `rank`."""
        return self.spliced(self.rank, 0, (1,) * (rank - axis - self.rank))

    def at_least_1d(self) -> View:
        return self if self.rank else self.spliced(0, 0, (1,))


def type_name(view: View) -> str:
    return str(view.dtype).removeprefix("torch.")


def each_axis(setting: Sequence[int], count: int) -> Shape:
    """A single number holds for all axes."""
    require(len(setting) in (1, count))
    return tuple(setting) * (count // len(setting))


def packed(shape: Sequence[int], order: Iterable[int] | None = None) -> Shape:
    """The strides of a dense tensor, whose axes are in `order` from the innermost."""
    strides, stride = [0] * len(shape), 1
    for axis in reversed(range(len(shape))) if order is None else order:
        strides[axis] = stride
        stride *= max(shape[axis], 1)
    return tuple(strides)


def channels_last(rank: int) -> list[int]:
    return [1, *range(rank - 1, 1, -1), 0]


def memory_format(*views: View) -> list[int] | None:
    """The order of axes for a result that keeps the memory format of images."""
    return channels_last(views[0].rank) if any(it.is_channels_last for it in views) else None


def counter(shape: Shape, *axes: int) -> View:
    """Numbers the places along `axes`."""
    steps = dict(zip(axes, packed([shape[axis] for axis in axes])))
    return View(None, torch.int32, shape, tuple(steps.get(it, 0) for it in range(len(shape))))


def broadcast(views: Iterable[View]) -> Shape:
    shape: Shape = ()
    for view in views:
        short, shape = sorted((shape, view.shape), key=len)
        short = (1,) * (len(shape) - len(short)) + short
        require(all(n == m or 1 in (n, m) for n, m in zip(short, shape)))
        shape = tuple(m if n == 1 else n for n, m in zip(short, shape))
    return shape


def shared_order(shape: Shape, views: Sequence[View]) -> list[int]:
    """The order of axes, from the innermost, that PyTorch gives an elementwise result."""
    order = list(reversed(range(len(shape))))
    if all(it.shape == shape and it.is_contiguous for it in views):
        return order
    all_strides = [it.expanded(shape).strides for it in views]

    def is_outside(a: int, b: int) -> bool | None:
        for strides in all_strides:
            if strides[a] and strides[b] and (strides[a] != strides[b] or shape[a] > shape[b]):
                return strides[a] >= strides[b]
        return None

    for place in range(1, len(shape)):
        for earlier in reversed(range(place)):
            verdict = is_outside(order[earlier], order[place])
            if verdict:
                order[earlier], order[place], place = order[place], order[earlier], earlier
            elif verdict is not None:
                break
    return order
