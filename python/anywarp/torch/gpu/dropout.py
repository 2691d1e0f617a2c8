"""Dropout, whose numbers follow from the seed and the offset of the device's generator."""
# mypy: disable-error-code="import-not-found"

from __future__ import annotations

from typing import Any

import torch

from anywarp.torch.gpu.cache import Planned
from anywarp.torch.gpu.kernels import Operand
from anywarp.torch.gpu.plan import Plan
from anywarp.torch.gpu.promotion import require_floats
from anywarp.torch.gpu.registry import Tensor, rewrites
from anywarp.torch.gpu.views import View, counter

_IS_KEPT = "uniform(seed, offset, at) < chance"


def _draw(x: Tensor, generator: Any = None) -> list[Tensor]:  # noqa: ANN401
    """The seed and the offset, as tensors so that they are no part of a plan."""
    generator = generator or torch.cuda.default_generators[x.get_device()]
    state = generator.initial_seed(), generator.get_offset()
    generator.set_offset(state[1] + 4)
    return [torch.tensor(it - (it >> 63 << 64), device="cpu") for it in state]


def _dropout(
    plan: Plan, x: View, chance: Operand, seed: Operand, offset: Operand
) -> tuple[View, View]:
    require_floats(x)
    out, mask = plan.empty_like(x), plan.empty_like(x, torch.bool)
    plan.each(
        f"const bool kept = {_IS_KEPT}; mask = kept, out = x * (kept ? 1 / chance : 0)",
        x.dtype,
        **dict(out=out, x=x, mask=mask, at=counter(x.shape, *range(x.rank))),
        **dict(chance=chance, seed=seed, offset=offset),
    )
    return out, mask


def _bernoulli(plan: Plan, out: View, chance: Operand, seed: Operand, offset: Operand) -> View:
    at = counter(out.shape, *range(out.rank))
    plan.each(
        f"out = {_IS_KEPT}", out.dtype, out=out, at=at, chance=chance, seed=seed, offset=offset
    )
    return out


_DROPOUT = Planned("dropout", _dropout, takes_host_scalars=True)
_BERNOULLI = Planned("bernoulli", _bernoulli, is_in_place=True, takes_host_scalars=True)


@rewrites("native_dropout")
def _drop(x: Tensor, p: float, is_training: bool | None) -> object:
    if is_training is False or not 0 <= p <= 1:
        return NotImplemented
    return _DROPOUT(x, 1.0 - p, *_draw(x))


@rewrites("bernoulli_.float")
def _toss(out: Tensor, p: float = 0.5, *, generator: Any = None) -> object:  # noqa: ANN401
    if not 0 <= p <= 1 or (generator and generator.device.type != "cuda"):
        return NotImplemented
    return _BERNOULLI(out, p, *_draw(out, generator))
