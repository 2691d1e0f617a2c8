"""Operators that write or move elements without arithmetic."""
# mypy: disable-error-code="import-not-found"

from __future__ import annotations

import math
from functools import reduce
from itertools import accumulate
from typing import Any

import torch

from anywarp.torch import fall_back
from anywarp.torch.gpu.cache import Planned
from anywarp.torch.gpu.kernels import Operand
from anywarp.torch.gpu.plan import Plan
from anywarp.torch.gpu.promotion import fits
from anywarp.torch.gpu.registry import Tensor, plans, rewrites
from anywarp.torch.gpu.views import FLOATS, View, channels_last, counter, require

# The tensors that one launch concatenates.
_PARTS = 4


_COPY = Planned("copy", Plan.copy, is_in_place=True, is_elementwise=True)


@rewrites("_copy_from")
def _copy(source: Tensor, to: Tensor, non_blocking: bool = False) -> object:
    if to.is_neg() == source.is_neg() and _COPY(to, source) is to:
        return to
    return fall_back(torch.ops.aten.copy_.default, to, source)


@plans("fill_.Scalar fill_.Tensor zero_", is_elementwise=True)
def _fill(plan: Plan, out: View, value: Operand = 0) -> View:
    # `ones` gives a float for any type.
    if isinstance(value, float) and value.is_integer() and out.dtype not in FLOATS:
        value = int(value)
    require(fits(value, out.dtype) and not (isinstance(value, View) and value.rank))
    plan.each("out = value", out.dtype, out=out, value=value)
    return out


def _progression(plan: Plan, out: View, start: Operand, step: Operand) -> View:
    at = counter(out.shape, 0)
    plan.each("out = T(start) + T(step) * at", out.dtype, out=out, at=at, start=start, step=step)
    return out


_PROGRESSION = Planned("arange", _progression, is_in_place=True)


@rewrites("arange.start_out")
def _arange(start: Any, end: Any, step: Any = 1, *, out: Tensor) -> object:  # noqa: ANN401
    kinds = (int, float) if out.dtype in FLOATS else (int,)
    if not all(type(it) in kinds and math.isfinite(it) for it in (start, end, step)):
        return NotImplemented
    if out.numel() or out.dtype == torch.bool or not step or (end - start) * step < 0:
        return NotImplemented
    count = math.ceil((end - start) / step) if out.dtype in FLOATS else -((start - end) // step)
    return _PROGRESSION(out.resize_(count), start, step)


def _triangle(plan: Plan, x: View, diagonal: int, relation: str) -> View:
    require(x.rank >= 2)
    out = plan.target or plan.empty(x.shape, x.dtype)
    row, column = (counter(x.shape, x.rank - it) for it in (2, 1))
    statements = f"out = column - row {relation} diagonal ? +x : T(0)"
    plan.each(statements, x.dtype, out=out, x=x, row=row, column=column, diagonal=diagonal)
    return out


@plans("tril tril_")
def _lower(plan: Plan, x: View, diagonal: int) -> View:
    return _triangle(plan, x, diagonal, "<=")


@plans("triu triu_")
def _upper(plan: Plan, x: View, diagonal: int) -> View:
    return _triangle(plan, x, diagonal, ">=")


@plans("flip")
def _flip(plan: Plan, x: View, dims: list[int]) -> View:
    require(x.rank)
    out = plan.empty_like(x)
    for axis in x.axes(dims) if dims else ():
        length, stride = x.shape[axis], x.strides[axis]
        x = x.spliced(axis, 1, (length,), (-stride,)).moved((length - 1) * stride)
    return plan.copy(out, x)


@plans("cat")
def _concatenate(plan: Plan, tensors: list[View], dim: int) -> View:
    # An empty vector goes with any shape.
    parts = [it for it in tensors if it.shape != (0,)]
    require(parts and all(it.rank for it in parts))
    first, axis = parts[0], parts[0].axis(dim)
    require(len({(it.rank, it.spliced(axis, 1, ()).shape) for it in parts}) == 1)
    shape = first.spliced(axis, 1, (sum(it.shape[axis] for it in parts),)).shape
    order = channels_last(first.rank) if all(it.is_channels_last for it in tensors) else None
    out = plan.empty(shape, reduce(torch.promote_types, (it.dtype for it in tensors)), order)
    parts, done = [it for it in parts if it.size], 0
    for at in range(0, len(parts), _PARTS):
        done += _join(plan, out, axis, done, parts[at : at + _PARTS])
    return out


def _join(plan: Plan, out: View, axis: int, start: int, parts: list[View]) -> int:
    """Writes `parts` one after another from `start` on, and gives their length."""
    ends = list(accumulate(it.shape[axis] for it in parts))
    out = out.narrowed(axis, start, ends[-1])
    operands: dict[str, Operand] = {"out": out, "at": counter(out.shape, axis)}
    for n, (part, end) in enumerate(zip(parts, ends)):
        operands[f"part{n}"] = part.narrowed(axis, part.shape[axis] - end, ends[-1])
        operands[f"end{n}"] = end
    cases = (f"if (at < end{n}) out = part{n};" for n in range(len(parts)))
    plan.each(" else ".join(cases), out.dtype, **operands)
    return ends[-1]
