"""PyTorch's operators on a GPU, as calls of anywarp's libraries and of generated kernels.

An operator is a *planner*. Given the layouts of its arguments, it says which tensors to allocate
and which calls to make. That plan is kept, so a later call only fills in addresses. Whatever a
planner does not handle, bad arguments included, falls back to the CPU.
"""

from __future__ import annotations

import importlib

_OPERATORS = (
    "convolution",
    "dropout",
    "elementwise",
    "filling",
    "indexing",
    "losses",
    "normalization",
    "optimizers",
    "pooling",
    "products",
    "reductions",
)


def install() -> None:
    """Registers the operators for PyTorch's CUDA device, which must exist by now."""
    for name in _OPERATORS:
        importlib.import_module(f"{__name__}.{name}")
    # That path runs a whole layer of a transformer as one operator, which would fall back.
    importlib.import_module("torch").backends.mha.set_fastpath_enabled(False)
