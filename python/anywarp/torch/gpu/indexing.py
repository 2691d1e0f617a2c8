"""Reading and writing at places that tensors give."""
# mypy: disable-error-code="import-not-found"

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import torch

from anywarp.torch.gpu.cache import Planned
from anywarp.torch.gpu.kernels import Operand
from anywarp.torch.gpu.plan import Plan
from anywarp.torch.gpu.promotion import fits
from anywarp.torch.gpu.registry import Tensor, plans, rewrites, with_in_place
from anywarp.torch.gpu.views import View, broadcast, require, wide

_INDICES = (torch.int64, torch.int32)
_ATOMIC = (torch.float32, torch.float64, torch.int64, torch.int32)


class _Selection(NamedTuple):
    """Elements of a tensor, which are `base[offset]` in a kernel."""

    base: View
    offset: str
    operands: dict[str, Operand]

    @staticmethod
    def of(x: View, base: View, indices: dict[int, View], check: str = "checked") -> _Selection:
        """Each index moves along its axis of `x`, and is broadcast to `base`."""
        operands: dict[str, Operand] = {}
        for n, (axis, index) in enumerate(indices.items()):
            require(index.dtype in _INDICES and x.shape[axis])
            operands[f"index{n}"] = index.expanded(base.shape)
            operands[f"size{n}"], operands[f"pace{n}"] = x.shape[axis], x.strides[axis]
        terms = (f"{check}(index{n}, size{n}) * pace{n}" for n in range(len(indices)))
        return _Selection(base, " + ".join(terms), operands)

    @staticmethod
    def of_slices(x: View, dim: int, index: View) -> _Selection:
        require(x.rank and index.rank <= 1)
        axis = x.axis(dim)
        base = x.spliced(axis, 1, (index.size,))
        return _Selection.of(x, base, {axis: index.at_least_1d().along(axis, x.rank)})

    @staticmethod
    def of_elements(x: View, dim: int, index: View) -> _Selection:
        axis = x.axis(dim)
        require(x.rank == index.rank > 0)
        return _Selection.of(
            x, _corner(x.spliced(axis, 1, (index.shape[axis],)), index), {axis: index}
        )

    @staticmethod
    def of_subscripts(x: View, subscripts: Sequence[View | None]) -> _Selection:
        indices = {axis: it for axis, it in enumerate(subscripts) if it}
        require(indices and len(subscripts) <= x.rank)
        shape, base = broadcast(indices.values()), x
        for axis in reversed(indices):
            base = base.spliced(axis, 1, ())
        # Indices that are not neighbours put their axes first.
        first = min(indices) if max(indices) - min(indices) < len(indices) else 0
        after = (1,) * (base.rank - first)
        indices = {axis: it.spliced(it.rank, 0, after) for axis, it in indices.items()}
        return _Selection.of(x, base.spliced(first, 0, shape), indices, "wrapped")

    def read(self, plan: Plan) -> View:
        out = plan.empty(self.base.shape, self.base.dtype)
        plan.each(f"out = base[{self.offset}]", out.dtype, out=out, base=self.base, **self.operands)
        return out

    def write(self, plan: Plan, source: Operand, adds: bool, alpha: Operand = 1) -> None:
        dtype = self.base.dtype
        require(fits(alpha, dtype) and (dtype in _ATOMIC or not adds))
        require(source.dtype == dtype if isinstance(source, View) else fits(source, dtype))
        if isinstance(source, View):
            source = source.expanded(self.base.shape)
        action = ".add_atomically(T(alpha) * source)" if adds else " = source"
        operands = {"source": source, **self.operands, "base": self.base, "alpha": alpha}
        plan.each(f"base[{self.offset}]{action}", dtype, **operands)
        plan.is_racy = True


def _corner(x: View, index: View) -> View:
    require(x.rank == index.rank and all(n <= m for n, m in zip(index.shape, x.shape)))
    return x.restrided(index.shape, x.strides)


@plans("index_select")
def _select(plan: Plan, x: View, dim: int, index: View) -> View:
    return _Selection.of_slices(x, dim, index).read(plan)


@plans("gather")
def _gather(plan: Plan, x: View, dim: int, index: View, _: bool) -> View:
    return _Selection.of_elements(x, dim, index).read(plan)


@plans(with_in_place("scatter.src scatter.value"))
def _scatter(
    plan: Plan, x: View, dim: int, index: View, source: Operand, adds: bool = False
) -> View:
    out, source = plan.updated(x), _corner(source, index) if isinstance(source, View) else source
    _Selection.of_elements(out, dim, index).write(plan, source, adds)
    return out


@plans(with_in_place("scatter_add"))
def _scatter_add(plan: Plan, x: View, dim: int, index: View, source: View) -> View:
    return _scatter(plan, x, dim, index, source, True)


@plans(with_in_place("index_add index_copy"))
def _write_slices(
    plan: Plan, x: View, dim: int, index: View, source: View, alpha: Operand = None
) -> View:
    out = plan.updated(x)
    selection = _Selection.of_slices(out, dim, index)
    require(source.shape == selection.base.shape)
    selection.write(plan, source, alpha is not None, 1 if alpha is None else alpha)
    return out


@plans("embedding_dense_backward")
def _embedding_backward(
    plan: Plan, g: View, index: View, count: int, padding: int, is_scaled: bool
) -> View:
    require(g.rank and g.shape[:-1] == index.shape and index.dtype in _INDICES and not is_scaled)
    width = g.shape[-1]
    sums = plan.zeros((count, width), wide(g.dtype))
    plan.each(
        "if (index != padding) sums[checked(index, count) * width].add_atomically(g)",
        g.dtype,
        g=g,
        index=index.along(0, g.rank),
        sums=sums.spliced(0, 1, ()),
        **dict(padding=padding, count=count, width=width),
    )
    plan.is_racy = True
    return plan.converted(sums, g.dtype)


def _index(plan: Plan, x: View, subscripts: list[View | None]) -> View:
    return _Selection.of_subscripts(x, subscripts).read(plan)


def _index_put(
    plan: Plan, x: View, subscripts: list[View | None], source: Operand, adds: bool
) -> View:
    masks = [(axis, it) for axis, it in enumerate(subscripts) if it and it.dtype == torch.bool]
    if not masks:
        _Selection.of_subscripts(x, subscripts).write(plan, source, adds)
        return x
    # The shape of what a mask selects is not known here, so it takes only a single value.
    axis, mask = masks[0]
    require(not adds and sum(map(bool, subscripts)) == 1 and fits(source, x.dtype))
    require(x.shape[axis : axis + mask.rank] == mask.shape and len(subscripts) == axis + 1)
    require(not isinstance(source, View) or (not source.rank and source.dtype == x.dtype))
    plan.each("if (mask) x = source", x.dtype, x=x, mask=mask.along(axis, x.rank), source=source)
    return x


_INDEX = Planned("index", _index)
_INDEX_PUT = Planned("index_put", _index_put, is_in_place=True, takes_host_scalars=True)


def _beside(x: Tensor, subscripts: list[Tensor]) -> list[Tensor]:
    """Subscripts may be on the host."""
    return [it.to(x.device) if it is not None and it.is_cpu else it for it in subscripts]


@rewrites("index.Tensor")
def _read_subscripted(x: Tensor, subscripts: list[Tensor]) -> object:
    return _INDEX(x, _beside(x, subscripts)) if x.is_cuda else NotImplemented


@rewrites("_index_put_impl_")
def _write_subscripted(
    x: Tensor, subscripts: list[Tensor], source: Tensor, adds: bool = False, _: bool = False
) -> object:
    return _INDEX_PUT(x, _beside(x, subscripts), source, adds) if x.is_cuda else NotImplemented
