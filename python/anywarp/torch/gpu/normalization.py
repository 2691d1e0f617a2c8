"""Softmax, and normalisation of layers, groups and batches."""
# mypy: disable-error-code="import-not-found"

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Optional

import torch

from anywarp.torch.gpu.kernels import Operand
from anywarp.torch.gpu.plan import SUM, Plan, reduced
from anywarp.torch.gpu.promotion import require_floats
from anywarp.torch.gpu.registry import plans
from anywarp.torch.gpu.views import FLOATS, DType, Shape, View, memory_format, require, wide

Maybe = Optional[View]
Gradients = tuple[Maybe, Maybe, Maybe]

_AFFINE = """
    if constexpr (has_weight) value *= weight;
    if constexpr (has_bias) value += bias;
    out = value"""


def _exponentials(plan: Plan, x: View, dim: int, dtype: DType, result: str) -> View:
    require(x.dtype in FLOATS and dtype in (x.dtype, wide(x.dtype)))
    out = plan.empty(x.shape, dtype)
    statements = f"""
        T top = -INFINITE, total = 0;
        ALONG(top = larger(top, +x));
        top = team.fold(top, [](T a, T b) {{ return larger(a, b); }});
        ALONG(total += exp(x - top));
        total = team.sum(total);
        ALONG(out = {result})"""
    plan.rows(statements, dtype, [x.axis(dim)], x=x.at_least_1d(), out=out.at_least_1d())
    return out


@plans("_softmax")
def _softmax(plan: Plan, x: View, dim: int, widens: bool) -> View:
    dtype = torch.float32 if widens else x.dtype
    return _exponentials(plan, x, dim, dtype, "exp(x - top) / total")


@plans("_safe_softmax")
def _softmax_of_attention(plan: Plan, x: View, dim: int, dtype: DType) -> View:
    result = "top == -INFINITE ? 0 : exp(x - top) / total"
    return _exponentials(plan, x, dim, dtype or x.dtype, result)


@plans("_log_softmax")
def _log_softmax(plan: Plan, x: View, dim: int, widens: bool) -> View:
    dtype = torch.float32 if widens else x.dtype
    return _exponentials(plan, x, dim, dtype, "x - top - log(total)")


def _define_softmax_backward(name: str, term: str, result: str) -> None:
    @plans(name)
    def backward(plan: Plan, g: View, y: View, dim: int, dtype: DType) -> View:
        require_floats(g, y)
        require(g.shape == y.shape and g.dtype in (dtype, wide(dtype)))
        out = plan.empty(y.shape, dtype)
        views = {name: it.at_least_1d() for name, it in {"y": y, "g": g, "out": out}.items()}
        statements = f"""
            T total = 0;
            ALONG(total += {term});
            total = team.sum(total);
            ALONG(out = {result})"""
        plan.rows(statements, y.dtype, [y.axis(dim)], **views)
        return out


_define_softmax_backward("_softmax_backward_data", "g * y", "y * (g - total)")
_define_softmax_backward("_log_softmax_backward_data", "g", "g - exp(+y) * total")


def _require_parameters(x: View, shape: Shape, *parameters: Maybe) -> None:
    require(x.dtype in FLOATS and x.size)
    require(
        all(it.shape == shape and it.dtype in (x.dtype, wide(x.dtype)) for it in parameters if it)
    )


def _standardize(plan: Plan, x: View, axes: Sequence[int], **operands: Operand) -> None:
    statements = f"""
        T centre = 0, spread = 0;
        ALONG(centre += x);
        centre = team.sum(centre) / team.longest;
        ALONG(spread += square(x - centre));
        const T factor = rsqrt(team.sum(spread) / team.longest + T(epsilon));
        if (team.leads) mean = centre, scale = factor;
        ALONG(T value = (x - centre) * factor; {_AFFINE})"""
    plan.rows(statements, x.dtype, axes, x=x, **operands)


def _standardize_backward(plan: Plan, x: View, axes: Sequence[int], **operands: Operand) -> None:
    weighted = "T h = g, unit = (x - mean) * scale; if constexpr (has_weight) h *= weight"
    statements = f"""
        T shift = 0, tilt = 0;
        ALONG({weighted}; shift += h; tilt += h * unit);
        shift = team.sum(shift) / team.longest, tilt = team.sum(tilt) / team.longest;
        ALONG({weighted}; out = scale * (h - shift - unit * tilt))"""
    plan.rows(statements, x.dtype, axes, x=x, **operands)


def _parameter_gradients(
    plan: Plan, results: Sequence[Maybe], axes: Sequence[int], **operands: View
) -> None:
    """Sums along `axes` for the weight and the bias."""
    shape = reduced(operands["g"].shape, axes)
    if weight := results[0]:
        plan.fold(weight.reshaped(*shape), axes, "g * (x - mean) * scale", **operands)
    if bias := results[1]:
        plan.fold(bias.reshaped(*shape), axes, "g", g=operands["g"])


def _gradients(
    plan: Plan,
    x: View,
    shape: Shape,
    like: Maybe,
    wanted: list[bool],
    order: list[int] | None = None,
) -> Gradients:
    weight, bias = (plan.empty(shape, (like or x).dtype) if it else None for it in wanted[1:])
    return plan.empty(x.shape, x.dtype, order) if wanted[0] else None, weight, bias


def _last_axes(x: View, shape: list[int], *parameters: Maybe) -> range:
    require(shape and list(x.shape[-len(shape) :]) == shape)
    _require_parameters(x, tuple(shape), *parameters)
    return range(x.rank - len(shape), x.rank)


@plans("native_layer_norm")
def _layer(
    plan: Plan, x: View, shape: list[int], weight: Maybe, bias: Maybe, epsilon: Operand
) -> tuple[View, View, View]:
    axes = _last_axes(x, shape, weight, bias)
    out = plan.empty(x.shape, x.dtype)
    mean, scale = (plan.empty(reduced(x.shape, axes), wide(x.dtype)) for _ in range(2))
    _standardize(
        plan, x, axes, out=out, mean=mean, scale=scale, weight=weight, bias=bias, epsilon=epsilon
    )
    return out, mean, scale


@plans("native_layer_norm_backward")
def _layer_backward(
    plan: Plan,
    g: View,
    x: View,
    shape: list[int],
    mean: View,
    scale: View,
    weight: Maybe,
    bias: Maybe,
    wanted: list[bool],
) -> Gradients:
    axes = _last_axes(x, shape, weight, bias)
    require(g.shape == x.shape)
    mean, scale = (it.reshaped(*reduced(x.shape, axes)) for it in (mean, scale))
    out, *others = results = _gradients(plan, x, tuple(shape), weight or bias, wanted)
    if out:
        _standardize_backward(plan, x, axes, out=out, g=g, mean=mean, scale=scale, weight=weight)
    _parameter_gradients(plan, others, range(axes[0]), g=g, x=x, mean=mean, scale=scale)
    return results


def _in_groups(plan: Plan, view: View, shape: Shape) -> View:
    return plan.contiguous(view).reshaped(*shape)


def _grouped_shape(x: View, sizes: Sequence[int], *parameters: Maybe) -> Shape:
    images, channels, area, groups = sizes
    require(groups > 0 and channels % groups == 0)
    _require_parameters(x, (channels,), *parameters)
    return images, groups, channels // groups, area


@plans("native_group_norm")
def _group(
    plan: Plan,
    x: View,
    weight: Maybe,
    bias: Maybe,
    images: int,
    channels: int,
    area: int,
    groups: int,
    epsilon: Operand,
) -> tuple[View, View, View]:
    shape = _grouped_shape(x, (images, channels, area, groups), weight, bias)
    out = plan.empty(x.shape, x.dtype)
    mean, scale = (plan.empty(shape[:2], wide(x.dtype)) for _ in range(2))
    weight, bias = (it and _in_groups(plan, it, (*shape[1:3], 1)) for it in (weight, bias))
    results = {"out": out.reshaped(*shape), "mean": mean.along(0, 4), "scale": scale.along(0, 4)}
    x = _in_groups(plan, x, shape)
    _standardize(plan, x, [2, 3], **results, weight=weight, bias=bias, epsilon=epsilon)
    return out, mean, scale


@plans("native_group_norm_backward")
def _group_backward(
    plan: Plan,
    g: View,
    x: View,
    mean: View,
    scale: View,
    weight: Maybe,
    images: int,
    channels: int,
    area: int,
    groups: int,
    wanted: list[bool],
) -> Gradients:
    shape = _grouped_shape(x, (images, channels, area, groups), weight)
    out, *others = results = _gradients(plan, x, (channels,), weight, wanted)
    g, x = (_in_groups(plan, it, shape) for it in (g, x))
    mean, scale = (it.reshaped(images, groups, 1, 1) for it in (mean, scale))
    if out:
        out, weight = out.reshaped(*shape), weight and _in_groups(plan, weight, (*shape[1:3], 1))
        _standardize_backward(plan, x, [2, 3], out=out, g=g, mean=mean, scale=scale, weight=weight)
    _parameter_gradients(plan, others, [0, 3], g=g, x=x, mean=mean, scale=scale)
    return results


def _batch_axes(x: View, *parameters: Maybe) -> list[int]:
    require(x.rank >= 2)
    _require_parameters(x, x.shape[1:2], *parameters)
    return [0, *range(2, x.rank)]


def _by_channel(rank: int, **vectors: Maybe) -> dict[str, Maybe]:
    return {name: it and it.along(1, rank) for name, it in vectors.items()}


# A form with `out` that gave up half way would move the running statistics twice.
@plans("native_batch_norm", has_out=False)
def _batch(
    plan: Plan,
    x: View,
    weight: Maybe,
    bias: Maybe,
    running_mean: Maybe,
    running_variance: Maybe,
    is_training: bool,
    momentum: Operand,
    epsilon: Operand,
) -> tuple[View, View, View]:
    axes = _batch_axes(x, weight, bias, running_mean, running_variance)
    require(bool(running_mean) == bool(running_variance) and (is_training or running_mean))
    out = plan.empty(x.shape, x.dtype, memory_format(x))
    mean, scale = (plan.empty([x.shape[1] * is_training], wide(x.dtype)) for _ in range(2))
    if is_training:
        count, kept = x.size // x.shape[1], reduced(x.shape, axes)
        plan.fold(mean.reshaped(*kept), axes, "x", SUM, "total / count", x=x, count=count)
        plan.fold(scale.reshaped(*kept), axes, "square(x - mean)", x=x, mean=mean.reshaped(*kept))
        statements = """
            if constexpr (has_centre) {
              centre = lerp(T(centre), +mean, T(momentum));
              spread = lerp(T(spread), scale / (count - 1), T(momentum));
            }
            scale = rsqrt(scale / count + T(epsilon))"""
        running = {"centre": running_mean, "spread": running_variance, "momentum": momentum}
        plan.each(
            statements, x.dtype, mean=mean, scale=scale, **running, count=count, epsilon=epsilon
        )
        factor, vectors = "scale", _by_channel(x.rank, mean=mean, scale=scale)
    else:
        factor = "rsqrt(variance + T(epsilon))"
        vectors = _by_channel(x.rank, mean=running_mean, variance=running_variance)
    vectors |= _by_channel(x.rank, weight=weight, bias=bias)
    statements = f"T value = (x - mean) * {factor}; {_AFFINE}"
    plan.each(statements, x.dtype, out=out, x=x, **vectors, epsilon=epsilon)
    return out, mean, scale


@plans("native_batch_norm_backward")
def _batch_backward(
    plan: Plan,
    g: View,
    x: View,
    weight: Maybe,
    running_mean: Maybe,
    running_variance: Maybe,
    mean: View,
    scale: View,
    is_training: bool,
    epsilon: Operand,
    wanted: list[bool],
) -> Gradients:
    axes, channels = _batch_axes(x, weight, running_mean, running_variance), x.shape[1:2]
    if not is_training and running_mean and running_variance:
        mean, scale = running_mean, plan.empty(channels, wide(x.dtype))
        statements = "scale = rsqrt(variance + T(epsilon))"
        plan.each(statements, x.dtype, scale=scale, variance=running_variance, epsilon=epsilon)
    require(g.shape == x.shape and mean and scale and mean.shape == scale.shape == channels)
    tilt, shift = (plan.empty(channels, wide(x.dtype)) for _ in range(2))
    operands = {"g": g, "x": x, "mean": mean.along(1, x.rank), "scale": scale.along(1, x.rank)}
    _parameter_gradients(plan, [tilt, shift], axes, **operands)
    out = None
    if wanted[0]:
        out = plan.empty(x.shape, x.dtype, memory_format(x))
        value = "g - (shift + (x - mean) * scale * tilt) / count" if is_training else "g"
        vectors = _by_channel(x.rank, tilt=tilt, shift=shift, weight=weight, bias=None)
        count = math.prod(x.shape[axis] for axis in axes)
        statements = f"T value = ({value}) * scale; {_AFFINE}"
        plan.each(statements, x.dtype, out=out, **operands, **vectors, count=count)
    tilt, shift = (plan.converted(it, (weight or x).dtype) for it in (tilt, shift))
    return out, tilt if wanted[1] else None, shift if wanted[2] else None
