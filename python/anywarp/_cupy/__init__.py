"""Adjusts CuPy as it is imported.

Three of its modules are precompiled: CUB, Thrust and the generators. They hold NVIDIA's runtime
and machine code, so they launch nothing here, and some of their functions then return as if they
had. Each is replaced by kernels that NVRTC compiles, as it does for all the rest of CuPy.
"""

from __future__ import annotations

import os
from importlib import import_module
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import NoReturn

from anywarp._cupy import _tools
from anywarp._cupy._compiler import adjust_compiler
from anywarp._cupy._cub import replace_cub
from anywarp._cupy._generators import replace_generators
from anywarp._cupy._thrust import replace_thrust
from anywarp._versions import warn_if_untested

__all__ = [
    "adjust_compiler",
    "adjust_memory",
    "allow_cooperative_grids",
    "check_runtime",
    "refuse_solver",
    "replace_cub",
    "replace_generators",
    "replace_thrust",
    "set_defaults",
]

_TESTED = "14.3"

# A cooperative launch may always have 128 blocks, and a multiprocessor holds at most 4.
_FEWEST_MULTIPROCESSORS = 32


def set_defaults(_: ModuleType) -> None:
    # CuPy's plain reductions compile much sooner than those that include CUB.
    os.environ.setdefault("CUPY_ACCELERATORS", "")
    # CuPy would prefer the compiler of a wheel to the one on `PATH`.
    os.environ.setdefault("NVCC", "nvcc")


def check_runtime(module: ModuleType) -> None:
    """Refuses a build whose calls of the runtime cannot reach anywarp's."""
    version = import_module("cupy._version").__version__
    if b"cuGetExportTable" in Path(module.__file__ or "").read_bytes():
        raise ImportError(
            f"anywarp: this build of CuPy {version} holds NVIDIA's own CUDA runtime, which works "
            "only on NVIDIA's driver; uninstall it, then run: "
            f"pip install 'cupy-cuda12x=={_TESTED}.*'"
        )
    warn_if_untested("CuPy", version, [_TESTED])


def adjust_memory(cupy: ModuleType) -> None:
    if os.environ.get("ANYWARP_TOOL") in ("check", "debug"):
        _tools.separate_arrays(cupy)


def allow_cooperative_grids(cupy_cuda: ModuleType) -> None:
    """CuPy cuts a cooperative grid down to the occupancy, which is tiny with a few cores."""

    def attributes(number: int) -> dict[str, int]:
        found = cupy_cuda.Device(number).attributes
        count = max(found["MultiProcessorCount"], _FEWEST_MULTIPROCESSORS)
        return {**found, "MultiProcessorCount": count}

    view = {**vars(cupy_cuda.device), "_get_attributes": attributes}
    cupy_cuda.function.device = SimpleNamespace(**view)


def refuse_solver(module: ModuleType) -> None:
    def refuse() -> NoReturn:
        raise NotImplementedError(
            "anywarp: this function of CuPy needs cuSOLVER, which is not supported; "
            "call NumPy's or SciPy's on cupy.asnumpy(array)"
        )

    vars(module).update(create=refuse, spCreate=refuse)
