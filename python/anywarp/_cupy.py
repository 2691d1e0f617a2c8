"""Keeps CuPy from its three precompiled modules.

They hold NVIDIA's runtime and machine code, so they launch nothing here, and some of their
functions then return as if they had. All the rest of CuPy compiles its kernels with NVRTC.
"""

from __future__ import annotations

import importlib
import math
import os
from types import ModuleType
from typing import Any, NoReturn

Array = Any
Shape = tuple[int, ...]


def choose_plain_kernels(_: ModuleType) -> None:
    os.environ.setdefault("CUPY_ACCELERATORS", "")


def disable_cub(module: ModuleType) -> None:
    def refuse(*_: object, **__: object) -> NoReturn:
        raise NotImplementedError("anywarp: CuPy's precompiled CUB is not supported")

    for name in dir(module):
        if name.startswith("cub_"):
            # To its callers, this means that they should use a kernel of their own.
            setattr(module, name, lambda *_, **__: None)
        elif name.startswith("device_"):
            setattr(module, name, refuse)


def refuse_generators(module: ModuleType) -> None:
    def refuse(*_: object, **__: object) -> NoReturn:
        raise NotImplementedError(
            "anywarp: CuPy's random generators are not supported; use NumPy's"
        )

    for name in ("Generator", "FeistelBijection"):
        setattr(module, name, type(name, (), {"__init__": refuse}))


def replace_thrust(module: ModuleType) -> None:
    vars(module).update(sort=_sort, argsort=_argsort, lexsort=_lexsort)


def _cupy() -> ModuleType:
    return importlib.import_module("cupy")


def _at(address: int, shape: Shape, dtype: object) -> Array:
    cupy = _cupy()
    size = math.prod(shape) * cupy.dtype(dtype).itemsize
    memory = cupy.cuda.UnownedMemory(address, size, None, cupy.cuda.runtime.getDevice())
    return cupy.ndarray(shape, dtype, cupy.cuda.MemoryPointer(memory, 0))


# As in NumPy, NaN comes last, and complex numbers go by their NaNs, then real parts, then the rest.
_COMPARISON = """
template <class T> __device__ bool before(T a, T b, bool down) {
  return (down ? b < a : a < b) || (b != b && a == a);
}
template <class T> __device__ bool before(complex<T> a, complex<T> b, bool down) {
  auto rank = [](complex<T> z) { return 2 * (z.real() != z.real()) + (z.imag() != z.imag()); };
  if (rank(a) != rank(b)) return rank(a) < rank(b);
  if (before(b.real(), a.real(), down)) return false;
  return before(a.real(), b.real(), down) || before(a.imag(), b.imag(), down);
}
"""

# One pass of a stable merge sort: each element finds its rank in the run beside its own.
_MERGE = """
long long row = i - i % n, at = i % n, start = at - at % (2 * run);
long long middle = min(start + run, n), end = min(middle + run, n);
bool is_first = at < middle;
long long low = is_first ? middle : start, high = is_first ? end : middle;
T mine = keys[row + order[i]];
while (low < high) {
  long long probe = (low + high) / 2;
  T other = keys[row + order[row + probe]];
  if (is_first ? before(other, mine, down) : !before(mine, other, down)) low = probe + 1;
  else high = probe;
}
merged[row + at + low - middle] = order[i];
"""


def _order(keys: Array, descending: bool, order: Array = None) -> Array:
    """The indices that sort each row of `keys`. Equal keys stay as they are in `order`."""
    cupy, n = _cupy(), keys.shape[-1]
    if order is None:
        order = cupy.broadcast_to(cupy.arange(n), keys.shape).copy()
    inputs = "raw T keys, raw int64 order, int64 n, int64 run, bool down"
    merge = cupy.ElementwiseKernel(
        inputs, "raw int64 merged", _MERGE, "merge", preamble=_COMPARISON
    )
    merged, run = cupy.empty_like(order), 1
    while run < n and keys.size:
        merge(keys, order, n, run, descending, merged, size=keys.size)
        order, merged, run = merged, order, 2 * run
    return order


def _sort(dtype: object, data: int, _scratch: int, shape: Shape, descending: bool = False) -> None:
    if math.prod(shape):
        keys = _at(data, tuple(shape), dtype)
        keys[...] = _cupy().take_along_axis(keys, _order(keys, descending), -1)


def _argsort(
    dtype: object, out: int, data: int, _scratch: int, shape: Shape, descending: bool = False
) -> None:
    if math.prod(shape):
        _at(out, tuple(shape), "int64")[...] = _order(_at(data, tuple(shape), dtype), descending)


def _lexsort(dtype: object, out: int, data: int, count: int, n: int) -> None:
    if count * n:
        order = None
        for keys in _at(data, (count, n), dtype):
            order = _order(keys, False, order)
        _at(out, (n,), "int64")[...] = order
