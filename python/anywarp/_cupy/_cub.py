"""Serves the functions of `cupy.cuda.cub` with CuPy's plain kernels."""

from __future__ import annotations

import threading
from collections.abc import Callable
from types import ModuleType
from typing import Any, NoReturn

Array = Any
Method = Any
Axes = tuple[int, ...]

_thread = threading.local()


def _plainly(function: Callable[..., Array], *arguments: object, **options: object) -> Array:
    """Calls a function of CuPy's, which must not come back to CUB."""
    _thread.is_plain = True
    try:
        return function(*arguments, **options)
    finally:
        _thread.is_plain = False


def _unless_plain(dispatch: Callable[..., Array]) -> Callable[..., Array]:
    def call(*arguments: object, **options: object) -> Array:
        # To its callers, None means that they should use a kernel of their own.
        return None if getattr(_thread, "is_plain", False) else dispatch(*arguments, **options)

    return call


def _refuse(*_: object, **__: object) -> NoReturn:
    raise NotImplementedError("anywarp: this function of CuPy's precompiled CUB is not supported")


def replace_cub(cub: ModuleType) -> None:
    def method(array: Array, operation: int) -> Method:
        return getattr(array, cub.cupy_cub_op(operation).name.removeprefix("CUPY_CUB_").lower())

    def reduce(
        x: Array,
        op: int,
        reduce_axis: Axes,
        out_axis: Axes,
        out: Array = None,
        keepdims: bool = False,
        contiguous_size: int = 0,
    ) -> Array:
        typed = {"dtype": x.dtype} if op in (cub.CUPY_CUB_SUM, cub.CUPY_CUB_PROD) else {}
        axis = reduce_axis if out_axis else None
        result = _plainly(method(x, op), axis=axis, out=out, keepdims=keepdims, **typed)
        keeps_order = out is None and out_axis and not x.flags.c_contiguous
        return cub.cupy.asfortranarray(result) if keeps_order else result

    def scan(x: Array, op: int) -> Array:
        x[...] = _plainly(method(x, op), dtype=x.dtype).reshape(x.shape)
        return x

    def histogram(x: Array, y: Array, bins: Array) -> Array:
        cupy = cub.cupy
        edges = bins if isinstance(bins, cupy.ndarray) else cupy.arange(bins)
        y.fill(0)
        cupy.ElementwiseKernel(
            "int64 after, int64 count",
            "raw T counts",
            "if (0 < after && after <= count) atomicAdd(&counts[after - 1], T(1))",
            "count_bins",
        )(cupy.searchsorted(edges, x, side="right"), y.size, y)
        return y

    for name in dir(cub):
        if name.startswith("cub_"):
            setattr(cub, name, _unless_plain(getattr(cub, name)))
        elif name.startswith("device_"):
            setattr(cub, name, _refuse)
    vars(cub).update(
        device_reduce=reduce,
        device_segmented_reduce=reduce,
        device_scan=scan,
        device_histogram=histogram,
    )
