"""Operators that PyTorch calls only for CUDA tensors, or whose CPU kernels do not suit them.

Each is composed of others, so it runs on any device.
"""
# mypy: disable-error-code="import-not-found"

from __future__ import annotations

from typing import Any

import torch

Tensor = Any

_library = torch.library.Library("aten", "IMPL")


def install() -> None:
    kernels = {
        "native_dropout": _dropout,
        "_thnn_fused_lstm_cell": _lstm_cell,
        "_thnn_fused_lstm_cell_backward_impl": _lstm_cell_backward,
        "_thnn_fused_gru_cell": _gru_cell,
        "_thnn_fused_gru_cell_backward": _gru_cell_backward,
        "_use_cudnn_ctc_loss": _decline,
        "_use_cudnn_ctc_loss.Tensor": _decline,
        "_use_miopen_ctc_loss": _decline,
        "_use_miopen_ctc_loss.Tensor": _decline,
        # Keeps `nn.TransformerEncoder` from nested tensors.
        "_nested_tensor_from_mask_left_aligned": _decline,
    }
    known = set(torch._C._dispatch_get_all_op_names())
    for name, kernel in kernels.items():
        full = f"aten::{name}"
        if full in known and not torch._C._dispatch_has_kernel_for_dispatch_key(full, "CUDA"):
            _library.impl(name, kernel, "CUDA")


def _decline(*arguments: object) -> bool:
    return False


def _dropout(values: Tensor, chance: float, is_training: bool | None) -> tuple[Tensor, Tensor]:
    """The CPU's kernel would draw from the CPU's generator."""
    if is_training is False:
        return values.clone(), torch.ones_like(values, dtype=torch.bool)
    kept = torch.empty_like(values, dtype=torch.bool).bernoulli_(1 - chance)
    return values.mul(kept).mul_(0 if chance == 1 else 1 / (1 - chance)), kept


def _biased(gates: Tensor, bias: Tensor) -> Tensor:
    return gates if bias is None else gates + bias


def _lstm_cell(
    inputs: Tensor, hidden: Tensor, cell: Tensor, bias: Tensor = None, hidden_bias: Tensor = None
) -> tuple[Tensor, ...]:
    i, f, g, o = (_biased(inputs, bias) + _biased(hidden, hidden_bias)).chunk(4, 1)
    i, f, g, o = i.sigmoid(), f.sigmoid(), g.tanh(), o.sigmoid()
    cell = f * cell + i * g
    return o * cell.tanh(), cell, torch.cat([i, f, g, o], 1)


def _lstm_cell_backward(
    d_hidden: Tensor, d_cell: Tensor, before: Tensor, after: Tensor, saved: Tensor, has_bias: bool
) -> tuple[Tensor, ...]:
    i, f, g, o = saved.chunk(4, 1)
    squashed = after.tanh()
    if d_hidden is None:
        d_hidden = torch.zeros_like(after)
    d_cell = _biased(d_hidden * o * (1 - squashed * squashed), d_cell)
    d_i, d_f = d_cell * g * i * (1 - i), d_cell * before * f * (1 - f)
    d_g, d_o = d_cell * i * (1 - g * g), d_hidden * squashed * o * (1 - o)
    d_gates = torch.cat([d_i, d_f, d_g, d_o], 1)
    return d_gates, d_cell * f, d_gates.sum(0) if has_bias else None


def _gru_cell(
    inputs: Tensor, hidden: Tensor, state: Tensor, bias: Tensor = None, hidden_bias: Tensor = None
) -> tuple[Tensor, ...]:
    input_r, input_z, input_n = _biased(inputs, bias).chunk(3, 1)
    hidden_r, hidden_z, hidden_n = _biased(hidden, hidden_bias).chunk(3, 1)
    r, z = (input_r + hidden_r).sigmoid(), (input_z + hidden_z).sigmoid()
    n = (input_n + r * hidden_n).tanh()
    return n + z * (state - n), torch.cat([r, z, n, state, hidden_n], 1)


def _gru_cell_backward(d_state: Tensor, saved: Tensor, has_bias: bool) -> tuple[Tensor, ...]:
    r, z, n, state, hidden_n = saved.chunk(5, 1)
    d_n = d_state * (1 - z) * (1 - n * n)
    d_r, d_z = d_n * hidden_n * r * (1 - r), d_state * (state - n) * z * (1 - z)
    d_inputs, d_hidden = torch.cat([d_r, d_z, d_n], 1), torch.cat([d_r, d_z, d_n * r], 1)
    biases = (d_inputs.sum(0), d_hidden.sum(0)) if has_bias else (None, None)
    return d_inputs, d_hidden, d_state * z, *biases
