"""add.cu in Python. It needs Numba (`pip install numba`): anywarp run python add.py"""

import sys

import numpy as np  # type: ignore[import-not-found, unused-ignore]
from numba import cuda  # type: ignore[import-not-found, unused-ignore]


def add(x: np.ndarray, y: np.ndarray) -> None:
    i = cuda.grid(1)
    if i < len(y):
        y[i] += x[i]


n, threads = 1_000_000, 256
x = np.arange(n, dtype=np.float32)
y = cuda.to_device(2 * x)
cuda.jit(add)[(n + threads - 1) // threads, threads](cuda.to_device(x), y)

wrong = np.count_nonzero(y.copy_to_host() != 3 * x)
print(f"{n} sums, {wrong} wrong")
sys.exit(int(wrong != 0))
