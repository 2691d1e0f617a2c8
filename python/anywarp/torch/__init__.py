"""Fills the empty CUDA slot of PyTorch's CPU build.

`slot/` is the native half, which is compiled against the installed PyTorch. `_startup` loads it
while `torch` is imported, and `_bindings` gives `torch.cuda` the functions that it calls.
"""
# mypy: disable-error-code="import-not-found"

from __future__ import annotations

from typing import Any

__all__ = ["fall_back", "fallbacks"]

Value = Any


def fallbacks() -> dict[str, int]:
    """How often each operator has copied its tensors to the host, to run on the CPU."""
    import torch

    lines = map(str.split, torch.ops.anywarp_slot.fallbacks().splitlines())
    return {name: int(count) for name, count in lines}


def fall_back(operator: Value, *arguments: object, **keywords: object) -> Value:
    """Runs an overload such as `torch.ops.aten.mm.default` on the CPU, whatever kernel it has."""
    import torch

    key = torch._C._dispatch_key_parse("TESTING_ONLY_GenericWrapper")
    return operator._op_dk(key, *arguments, **keywords)
