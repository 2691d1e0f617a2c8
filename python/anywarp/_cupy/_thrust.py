"""Serves the functions of `cupy.cuda.thrust` with a stable merge sort."""

from __future__ import annotations

import importlib
import math
from types import ModuleType
from typing import Any

Array = Any
Shape = tuple[int, ...]


def replace_thrust(module: ModuleType) -> None:
    vars(module).update(sort=_sort, argsort=_argsort, lexsort=_lexsort)


def _cupy() -> ModuleType:
    return importlib.import_module("cupy")


def _at(address: int, count: int, dtype: object) -> Array:
    cupy = _cupy()
    size = count * cupy.dtype(dtype).itemsize
    memory = cupy.cuda.UnownedMemory(address, size, None, cupy.cuda.runtime.getDevice())
    return cupy.ndarray(count, dtype, cupy.cuda.MemoryPointer(memory, 0))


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

# How many elements a thread writes, at most.
_PIECE = 32

# One pass over rows of `n` keys, which merges pairs of sorted runs. A thread makes one piece of the
# result, and first finds by bisection how much of each run comes before that piece.
_MERGE = """
long long pieces = (n + piece - 1) / piece, row = i / pieces * n, at = i % pieces * piece;
long long start = row + (at & -(2 * run)), skipped = at & (2 * run - 1);
long long middle = min(start + run, row + n), end = min(middle + run, row + n);
long long low = max(skipped - (end - middle), 0LL), high = min(skipped, middle - start);
while (low < high) {
  long long probe = (low + high) / 2;
  if (before(keys[middle + skipped - probe - 1], keys[start + probe], down)) high = probe;
  else low = probe + 1;
}
long long left = start + low, right = middle + skipped - low;
for (long long to = row + at; to < min(row + at + piece, end); ++to) {
  bool is_right = left == middle || (right < end && before(keys[right], keys[left], down));
  long long from = is_right ? right++ : left++;
  merged_keys[to] = keys[from];
  if (has_order) merged_order[to] = order[from];
}
"""


def _merge_sort(keys: Array, order: Array, n: int, descending: bool) -> None:
    """Sorts each `n` of the flat `keys` in place. `order` moves with them, or is empty."""
    cupy = _cupy()
    merge = cupy.ElementwiseKernel(
        "raw T keys, raw int64 order, int64 n, int64 run, int64 piece, bool down, bool has_order",
        "raw T merged_keys, raw int64 merged_order",
        _MERGE,
        "merge",
        preamble=_COMPARISON,
    )
    current, spare, run = (keys, order), (cupy.empty_like(keys), cupy.empty_like(order)), 1
    while run < n:
        piece = min(2 * run, _PIECE)
        threads = keys.size // n * -(-n // piece)
        merge(*current, n, run, piece, descending, order.size > 0, *spare, size=threads)
        current, spare, run = spare, current, 2 * run
    if current[0] is not keys:
        keys[...], order[...] = current


def _sort(dtype: object, data: int, _scratch: int, shape: Shape, descending: bool = False) -> None:
    if size := math.prod(shape):
        _merge_sort(_at(data, size, dtype), _cupy().empty(0, "int64"), shape[-1], descending)


def _argsort(
    dtype: object, out: int, data: int, _scratch: int, shape: Shape, descending: bool = False
) -> None:
    if size := math.prod(shape):
        order = _at(out, size, "int64")
        order.reshape(-1, shape[-1])[...] = _cupy().arange(shape[-1])
        _merge_sort(_at(data, size, dtype).copy(), order, shape[-1], descending)


def _lexsort(dtype: object, out: int, data: int, count: int, n: int) -> None:
    if count * n:
        order = _at(out, n, "int64")
        order[...] = _cupy().arange(n)
        for keys in _at(data, count * n, dtype).reshape(count, n):
            _merge_sort(keys.take(order), order, n, False)
