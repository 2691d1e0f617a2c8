"""Arithmetic, tests and activations, which compute each element from those at its place."""
# mypy: disable-error-code="import-not-found"

from __future__ import annotations

from collections.abc import Callable
from enum import Enum, auto
from typing import Any

import torch

from anywarp.torch.gpu.kernels import Operand
from anywarp.torch.gpu.plan import Plan
from anywarp.torch.gpu.promotion import category, fits, is_negative, promoted
from anywarp.torch.gpu.registry import plans, with_in_place
from anywarp.torch.gpu.views import FLOATS, TYPES, View, broadcast, require, shared_order, wide


class Takes(Enum):
    ANY = auto()
    # Not booleans.
    NUMBERS = auto()
    # Integers and booleans.
    BITS = auto()
    FLOATS = auto()
    # Any, and integers become floats.
    REALS = auto()
    # Any, and the result is a boolean.
    TESTS = auto()


_CATEGORIES = {Takes.NUMBERS: (1, 2), Takes.BITS: (0, 1), Takes.FLOATS: (2,)}


def compute(plan: Plan, takes: Takes, formula: str, **operands: Operand) -> View:
    """Operands with names of one letter decide the type, and others are only converted to it."""
    dtype = promoted(it for name, it in operands.items() if len(name) == 1)
    if takes == Takes.REALS and dtype not in FLOATS:
        dtype = torch.get_default_dtype()
    require(category(dtype) in _CATEGORIES.get(takes, (0, 1, 2)))
    require(all(fits(it, dtype if len(name) > 1 else wide(dtype)) for name, it in operands.items()))
    views = [it for it in operands.values() if isinstance(it, View)]
    shape, result = broadcast(views), torch.bool if takes == Takes.TESTS else dtype
    out = plan.target or plan.empty(shape, result, shared_order(shape, views))
    require(out.shape == shape and category(result) <= category(out.dtype))
    # A half is compared with the half that is nearest to a number.
    through = TYPES[dtype if takes == Takes.TESTS else wide(dtype)]
    values = ", ".join(f"{name} = convert<{through}>(+given_{name})" for name in operands)
    given = {f"given_{name}": it for name, it in operands.items()}
    plan.each(f"const T {values}; out = T({formula})", dtype, out=out, **given)
    return out


def elementwise(names: str) -> Callable[[Callable[..., View]], Callable[..., View]]:
    return plans(with_in_place(names), is_elementwise=True)


def _define(takes: Takes, parameters: str, formulas: dict[str, str]) -> None:
    def define(names: str, formula: str) -> None:
        @elementwise(names)
        def planner(plan: Plan, *arguments: Operand) -> View:
            return compute(plan, takes, formula, **dict(zip(parameters.split(), arguments)))

    for names, formula in formulas.items():
        define(names, formula)


def _both(name: str) -> str:
    return f"{name}.Tensor {name}.Scalar"


_FUNCTIONS = "exp exp2 expm1 log log2 log10 log1p sqrt rsqrt sin cos tan atan tanh erf sigmoid"
_RELATIONS = {"eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}
_BITWISE = {"and": "&", "or": "|", "xor": "^"}

_define(Takes.REALS, "a", {it: f"{it}(a)" for it in _FUNCTIONS.split()} | {"reciprocal": "1 / a"})
_define(Takes.REALS, "a b", {_both("div"): "a / b", "atan2": "atan2(a, b)"})
_define(Takes.TESTS, "a b", {_both(name): f"a {sign} b" for name, sign in _RELATIONS.items()})
_define(Takes.TESTS, "a b", {f"logical_{name}": f"!!a {it} !!b" for name, it in _BITWISE.items()})
_define(Takes.BITS, "a b", {f"bitwise_{name}.Tensor": f"a {it} b" for name, it in _BITWISE.items()})
_define(Takes.BITS, "a", {"bitwise_not": "__is_same(T, bool) ? !a : ~+a"})
_define(Takes.ANY, "a b alpha", {_both("add"): "a + alpha * b"})
_define(
    Takes.TESTS,
    "a",
    {
        "logical_not": "!a",
        "isnan": "a != a",
        "isneginf": "a == -INFINITE",
        "isposinf": "a == INFINITE",
    },
)
_define(
    Takes.ANY,
    "a b",
    {
        _both("mul"): "a * b",
        "maximum clamp_min.Tensor": "larger(a, b)",
        "minimum clamp_max.Tensor": "smaller(a, b)",
    },
)
_define(
    Takes.NUMBERS,
    "a",
    {
        "neg": "-a",
        "abs": "a <= 0 ? 0 - a : a",
        "sign sgn": "(a > 0) - (a < 0)",
        "relu": "larger(a, T(0))",
    },
)
_define(
    Takes.NUMBERS,
    "a b",
    {
        "clamp_min": "larger(a, b)",
        "clamp_max": "smaller(a, b)",
        "floor_divide": "floored_quotient(a, b)",
        _both("remainder"): "floored_remainder(a, b)",
        _both("fmod"): "truncated_remainder(a, b)",
    },
)
_define(Takes.NUMBERS, "a b c value", {"addcmul": "a + value * b * c"})
_define(Takes.NUMBERS, "a limit value", {"threshold": "a <= limit ? value : a"})
_define(Takes.NUMBERS, "g a limit", {"threshold_backward": "a <= limit ? T(0) : g"})
_define(Takes.FLOATS, "a b c value", {"addcdiv": "a + value * b / c"})
_define(Takes.FLOATS, "a b w", {_both("lerp"): "lerp(a, b, w)"})
_define(
    Takes.FLOATS,
    "a",
    {
        "floor": "floor(a)",
        "ceil": "ceil(a)",
        "trunc": "trunc(a)",
        "round": "rint(a)",
        "silu": "a * sigmoid(a)",
        "hardsigmoid": "clamped(a + 3, T(0), T(6)) / 6",
        "hardswish": "a * clamped(a + 3, T(0), T(6)) / 6",
    },
)
_define(
    Takes.FLOATS,
    "g a",
    {
        "sigmoid_backward": "g * (1 - a) * a",
        "tanh_backward": "g * (1 - a * a)",
        "silu_backward": "g * sigmoid(a) * (1 + a * (1 - sigmoid(a)))",
        "hardsigmoid_backward": "a > -3 && a < 3 ? g / 6 : 0",
        "hardswish_backward": "a <= -3 ? 0 : a < 3 ? g * (a / 3 + T(0.5)) : g",
    },
)
_define(Takes.FLOATS, "g mask scale", {"native_dropout_backward": "g * mask * scale"})
_define(Takes.FLOATS, "a low high", {"hardtanh": "clamped(a, low, high)"})
_define(Takes.FLOATS, "g a low high", {"hardtanh_backward": "a <= low || a >= high ? 0 : g"})
_define(Takes.FLOATS, "a slope", {"leaky_relu": "a > 0 ? a : a * slope"})
_define(
    Takes.FLOATS,
    "a beta limit",
    {"softplus": "a * beta > limit ? a : log1p(exp(a * beta)) / beta"},
)
_define(
    Takes.FLOATS,
    "g a beta limit",
    {"softplus_backward": "a * beta > limit ? g : g * sigmoid(a * beta)"},
)
_define(
    Takes.FLOATS,
    "a alpha scale inner",
    {"elu": "scale * (a > 0 ? a : alpha * expm1(a * inner))"},
)


@elementwise(_both("sub"))
def _subtract(plan: Plan, a: Operand, b: Operand, alpha: Operand) -> View:
    require(torch.bool not in (promoted([a]), promoted([b])))
    return compute(plan, Takes.NUMBERS, "a - alpha * b", a=a, b=b, alpha=alpha)


@elementwise(_both("rsub"))
def _subtract_from(plan: Plan, a: Operand, b: Operand, alpha: Operand) -> View:
    return _subtract(plan, b, a, alpha)


@elementwise("div.Tensor_mode div.Scalar_mode")
def _divide(plan: Plan, a: Operand, b: Operand, rounding: str | None) -> View:
    truncated = "trunc(a / b)" if promoted([a, b]) in FLOATS else "a / b"
    formulas = {None: "a / b", "floor": "floored_quotient(a, b)", "trunc": truncated}
    require(rounding in formulas)
    return compute(plan, Takes.NUMBERS if rounding else Takes.REALS, formulas[rounding], a=a, b=b)


@plans(
    "pow.Tensor_Scalar pow.Tensor_Tensor pow.Scalar pow_.Scalar pow_.Tensor", is_elementwise=True
)
def _power(plan: Plan, a: Operand, b: Any) -> View:  # noqa: ANN401
    if b in (1, 2, 3):
        return compute(plan, Takes.NUMBERS, " * ".join("a" * int(b)), a=a, b=b)
    formulas = {0.5: "sqrt(a)", -0.5: "rsqrt(a)", -1: "1 / a", -2: "1 / (a * a)"}
    return compute(plan, Takes.FLOATS, formulas.get(b, "pow(a, b)"), a=a, b=b)


@elementwise("clamp clamp.Tensor")
def _clamp(plan: Plan, a: View, low: Operand, high: Operand) -> View:
    if low is None:
        return compute(plan, Takes.NUMBERS, "smaller(a, b)", a=a, b=high)
    if high is None:
        return compute(plan, Takes.NUMBERS, "larger(a, b)", a=a, b=low)
    return compute(plan, Takes.NUMBERS, "clamped(a, b, c)", a=a, b=low, c=high)


@elementwise("where.self")
def _where(plan: Plan, condition: View, a: Operand, b: Operand) -> View:
    require(isinstance(condition, View) and condition.dtype == torch.bool)
    return compute(plan, Takes.ANY, "condition ? a : b", condition=condition, a=a, b=b)


@elementwise(_both("masked_fill"))
def _masked_fill(plan: Plan, a: View, mask: View, value: Operand) -> View:
    require(isinstance(mask, View) and mask.dtype == torch.bool)
    require(not isinstance(value, View) or not value.rank)
    return compute(plan, Takes.ANY, "mask ? value : a", a=a, mask=mask, value=value)


def _gelu_function(approximation: str) -> str:
    require(approximation in ("none", "tanh"))
    return "gelu" if approximation == "none" else "tanh_gelu"


@elementwise("gelu")
def _gelu(plan: Plan, a: View, approximation: str) -> View:
    return compute(plan, Takes.FLOATS, f"{_gelu_function(approximation)}(a)", a=a)


@elementwise("gelu_backward")
def _gelu_backward(plan: Plan, g: View, a: View, approximation: str) -> View:
    return compute(plan, Takes.FLOATS, f"g * {_gelu_function(approximation)}_slope(a)", g=g, a=a)


@elementwise("leaky_relu_backward")
def _leaky_relu_backward(plan: Plan, g: View, a: View, slope: Operand, is_result: bool) -> View:
    require(not is_result or not is_negative(slope))
    return compute(plan, Takes.FLOATS, "a > 0 ? g : g * slope", g=g, a=a, slope=slope)


@elementwise("elu_backward")
def _elu_backward(
    plan: Plan, g: View, alpha: Operand, scale: Operand, inner: Operand, is_result: bool, a: View
) -> View:
    require(not is_result or not is_negative(alpha))
    below = "a + alpha * scale" if is_result else "alpha * scale * exp(a * inner)"
    formula = f"g * (a > 0 ? scale : inner * ({below}))"
    return compute(plan, Takes.FLOATS, formula, g=g, a=a, alpha=alpha, scale=scale, inner=inner)


@plans("log_sigmoid_forward")
def _log_sigmoid(plan: Plan, a: View) -> tuple[View, View]:
    return compute(plan, Takes.FLOATS, "log_sigmoid(a)", a=a), plan.empty([0], a.dtype)


@plans("log_sigmoid_backward")
def _log_sigmoid_backward(plan: Plan, g: View, a: View, _: View) -> View:
    return compute(plan, Takes.FLOATS, "g * sigmoid(-a)", g=g, a=a)
