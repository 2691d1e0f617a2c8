"""The fused steps of Adam, and loss scaling. Other steps are made of elementwise operators."""

from __future__ import annotations

import math

from anywarp.torch.gpu.cache import Planned
from anywarp.torch.gpu.kernels import Operand
from anywarp.torch.gpu.plan import Plan
from anywarp.torch.gpu.registry import Tensor, plans, rewrites
from anywarp.torch.gpu.views import View

_ADAM = """
    if constexpr (has_skips)
      if (skips != 0) return;
    T slope = g, value = x;
    if constexpr (has_scale) g = slope /= scale;
    slope *= sign;
    if (decouples) value -= rate * decay * value;
    else if (decay != 0) slope += decay * value;
    const T mean = lerp(T(first), slope, T(first_rate));
    T power = lerp(T(second), slope * slope, T(second_rate));
    first = mean, second = power;
    if constexpr (has_peak) peak = power = larger(T(peak), power);
    const T root = sqrt(power / -expm1(step * second_log)) + epsilon;
    x = value + rate / expm1(step * first_log) * mean / root"""
_ADAM_OPERANDS = (
    "x g first second peak step scale skips rate decay epsilon sign decouples"
    " first_rate second_rate first_log second_log"
)


def _adam(plan: Plan, x: View, *others: Operand) -> View:
    plan.each(_ADAM, x.dtype, **dict(zip(_ADAM_OPERANDS.split(), (x, *others))))
    return x


def _unscale(plan: Plan, g: View, found: View, factor: View) -> View:
    statements = "if (!(fabs(T(g)) < INFINITE)) found = 1; g = g * factor"
    plan.each(statements, g.dtype, g=g, found=found.reshaped(), factor=factor.reshaped())
    return g


_STEP = Planned("adam", _adam, is_in_place=True, is_elementwise=True)
_UNSCALE = Planned("unscale", _unscale, is_in_place=True)


def _define_adam(name: str, decouples: bool) -> None:
    @rewrites(f"{name} {name}.tensor_lr")
    def steps(
        *lists: list[Tensor],
        lr: float | Tensor,
        beta1: float,
        beta2: float,
        weight_decay: float,
        eps: float,
        amsgrad: bool,
        maximize: bool,
        grad_scale: Tensor | None = None,
        found_inf: Tensor | None = None,
    ) -> object:
        *moving, peaks, counts = lists
        rows = list(zip(*moving, peaks if amsgrad else [None] * len(counts), counts))
        logs = [math.log(it) if it else -math.inf for it in (beta1, beta2)]
        settings = grad_scale, found_inf, lr, weight_decay, eps, -1 if maximize else 1, decouples
        calls = [(*row, *settings, 1 - beta1, 1 - beta2, *logs) for row in rows]
        return _STEP.for_all(calls) if len(rows) == len(lists[0]) else NotImplemented


_define_adam("_fused_adam_", False)
_define_adam("_fused_adamw_", True)


@rewrites("_amp_foreach_non_finite_check_and_unscale_")
def _unscale_all(gradients: list[Tensor], found: Tensor, factor: Tensor) -> object:
    return _UNSCALE.for_all([(it, found, factor) for it in gradients])


@plans("_amp_update_scale_")
def _rescale(
    plan: Plan, scale: View, streak: View, found: View, up: Operand, down: Operand, interval: int
) -> View:
    statements = """
        if (found != 0) scale = scale * down, streak = 0;
        else if (streak + 1 != interval) streak = streak + 1;
        else scale = scale * up < INFINITE ? scale * up : +scale, streak = 0"""
    views = dict(scale=scale.reshaped(), streak=streak.reshaped(), found=found.reshaped())
    plan.each(statements, scale.dtype, **views, up=up, down=down, interval=interval)
    return scale
