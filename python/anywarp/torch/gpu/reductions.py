"""Sums, extremes, norms and their kin, along any axes."""
# mypy: disable-error-code="import-not-found"

from __future__ import annotations

import math
from typing import Any, NamedTuple, Union

import torch

from anywarp.torch.gpu.kernels import Operand
from anywarp.torch.gpu.plan import SUM, Fold, Plan, reduced
from anywarp.torch.gpu.promotion import promoted
from anywarp.torch.gpu.registry import plans
from anywarp.torch.gpu.views import FLOATS, LIMIT, TYPES, DType, Shape, View, counter, require, wide

Dims = Union[int, list[int], None]

_PRODUCT = Fold("1", "a * b")
_ANY, _ALL = Fold("0", "a | b"), Fold("1", "a & b")


class _Reduction(NamedTuple):
    plan: Plan
    x: View
    axes: list[int]
    # Of the result.
    shape: Shape

    @staticmethod
    def of(plan: Plan, x: View, dims: Dims = None, keeps: bool = False) -> _Reduction:
        axes = x.axes([dims] if isinstance(dims, int) else dims)
        rest = tuple(n for axis, n in enumerate(x.shape) if axis not in axes)
        return _Reduction(plan, x.at_least_1d(), axes, reduced(x.shape, axes) if keeps else rest)

    @property
    def terms(self) -> int:
        return math.prod(self.x.shape[axis] for axis in self.axes)

    def aligned(self, result: View) -> View:
        return result.reshaped(*reduced(self.x.shape, self.axes))

    def fold(
        self, dtype: DType, term: str, fold: Fold = SUM, finish: str = "total", /, **more: Operand
    ) -> View:
        out = self.plan.empty(self.shape, dtype)
        self.plan.fold(self.aligned(out), self.axes, term, fold, finish, x=self.x, **more)
        return out

    def mean(self, dtype: DType) -> View:
        require(dtype in FLOATS)
        return self.fold(dtype, "x", SUM, "total / count", count=self.terms)

    def extreme(self, is_largest: bool) -> View:
        require(self.terms)
        dtype = self.x.dtype
        if dtype == torch.bool:
            return self.fold(dtype, "x", _ANY if is_largest else _ALL)
        if dtype in FLOATS:
            least, most = "-INFINITE", "INFINITE"
        else:
            least, most = f"-{torch.iinfo(dtype).max}ll - 1", f"{torch.iinfo(dtype).max}ll"
        lowest = "0" if dtype == torch.uint8 else least
        fold = Fold(lowest, "larger(a, b)") if is_largest else Fold(most, "smaller(a, b)")
        return self.fold(dtype, "x", fold)

    def place_of(self, extreme: View) -> View:
        """The first, where there are several."""
        out, at = self.plan.empty(self.shape, torch.int64), counter(self.x.shape, *self.axes)
        term = f"x == best || x != x ? at : {LIMIT}"
        first = Fold(str(LIMIT), "smaller(a, b)")
        operands = {"x": self.x, "best": self.aligned(extreme), "at": at}
        self.plan.fold(self.aligned(out), self.axes, term, first, "total", torch.int32, **operands)
        return out


def _total_type(x: View, dtype: DType) -> DType:
    dtype = dtype or (x.dtype if x.dtype in FLOATS else torch.int64)
    require(dtype in TYPES)
    return dtype


@plans("sum.dim_IntList")
def _sum(plan: Plan, x: View, dims: Dims, keeps: bool, dtype: DType) -> View:
    dtype = _total_type(x, dtype)
    return _Reduction.of(plan, x, dims, keeps).fold(dtype, f"convert<{TYPES[dtype]}>(+x)")


@plans("prod.dim_int")
def _product(plan: Plan, x: View, dims: Dims, keeps: bool, dtype: DType) -> View:
    return _Reduction.of(plan, x, dims, keeps).fold(_total_type(x, dtype), "x", _PRODUCT)


@plans("mean.dim")
def _mean(plan: Plan, x: View, dims: Dims, keeps: bool, dtype: DType) -> View:
    return _Reduction.of(plan, x, dims, keeps).mean(dtype or x.dtype)


@plans("sum")
def _sum_of_all(plan: Plan, x: View, dtype: DType) -> View:
    return _sum(plan, x, None, False, dtype)


@plans("prod")
def _product_of_all(plan: Plan, x: View, dtype: DType) -> View:
    return _product(plan, x, None, False, dtype)


@plans("mean")
def _mean_of_all(plan: Plan, x: View, dtype: DType) -> View:
    return _mean(plan, x, None, False, dtype)


def _define_test(name: str, fold: Fold) -> None:
    @plans(f"{name} {name}.dim {name}.dims")
    def test(plan: Plan, x: View, dims: Dims = None, keeps: bool = False) -> View:
        require(dims != [])
        dtype = torch.uint8 if x.dtype == torch.uint8 else torch.bool
        return _Reduction.of(plan, x, dims, keeps).fold(dtype, "x != 0", fold)


def _define_extremes(name: str, is_largest: bool) -> None:
    @plans(f"{name} a{name}")
    def value(plan: Plan, x: View, dims: Dims = None, keeps: bool = False) -> View:
        return _Reduction.of(plan, x, dims, keeps).extreme(is_largest)

    @plans(f"{name}.dim")
    def both(plan: Plan, x: View, dim: Dims, keeps: bool) -> tuple[View, View]:
        reduction = _Reduction.of(plan, x, dim, keeps)
        extreme = reduction.extreme(is_largest)
        return extreme, reduction.place_of(extreme)

    @plans(f"arg{name}")
    def place(plan: Plan, x: View, dim: Dims, keeps: bool) -> View:
        require(x.dtype != torch.bool)
        return both(plan, x, dim, keeps)[1]


def _define_spread(name: str, finish: str) -> None:
    @plans(f"{name}.correction")
    def spread(plan: Plan, x: View, dims: Dims, correction: float | None, keeps: bool) -> View:
        reduction = _Reduction.of(plan, x, dims, keeps)
        require(correction in (None, 0, 1))
        freedom = reduction.terms - int(correction is None or correction)
        require(freedom > 0)
        mean = reduction.aligned(reduction.mean(wide(x.dtype)))
        return reduction.fold(x.dtype, "square(x - mean)", SUM, finish, mean=mean, freedom=freedom)


_define_test("any", _ANY)
_define_test("all", _ALL)
_define_extremes("max", True)
_define_extremes("min", False)
_define_spread("var", "total / freedom")
_define_spread("std", "sqrt(total / freedom)")


@plans("linalg_vector_norm")
def _norm(plan: Plan, x: View, order: Any, dims: Dims, keeps: bool, dtype: DType) -> View:  # noqa: ANN401
    norms = {
        1: ("fabs(T(x))", SUM, "total"),
        2: ("square(T(x))", SUM, "sqrt(total)"),
        math.inf: ("fabs(T(x))", Fold("0", "larger(a, b)"), "total"),
    }
    require(
        order in norms and x.size and x.dtype in FLOATS and dtype in (None, x.dtype, wide(x.dtype))
    )
    return _Reduction.of(plan, x, dims, keeps).fold(dtype or x.dtype, *norms[order])


@plans("cumsum")
def _running_sum(plan: Plan, x: View, dim: int, dtype: DType) -> View:
    out = plan.empty(x.shape, _total_type(x, dtype))
    require(out.dtype != torch.bool)
    statements = """
        T total = 0;
        for (unsigned first = 0; first < team.longest; first += team.lanes) {
          const unsigned step = first + team.lane;
          AT(step);
          T sum = team.scan(step < team.length ? T(x) : T(0), total);
          if (step < team.length) out = sum;
        }"""
    plan.rows(statements, out.dtype, [x.axis(dim)], x=x.at_least_1d(), out=out.at_least_1d())
    return out


@plans("isin.Tensor_Tensor")
def _is_in(plan: Plan, x: View, choices: View, _: bool, inverts: bool) -> View:
    dtype = promoted([x, choices])
    # More are better sorted.
    require(choices.size <= 1024 and dtype != torch.bool)
    out, choices = plan.empty(x.shape, torch.bool), plan.contiguous(choices).reshaped(choices.size)
    term = f"convert<{TYPES[dtype]}>(+x) == convert<{TYPES[dtype]}>(+choice)"
    finish, x = "!total" if inverts else "total", x.along(0, x.rank + 1)
    plan.fold(out.along(0, x.rank), [out.rank], term, _ANY, finish, x=x, choice=choices)
    return out
