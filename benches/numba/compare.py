"""Times two Numba kernels beside Numba's simulator and beside the same kernels in CUDA C++.

anywarp run python benches/numba/compare.py
"""
# mypy: disable-error-code="import-not-found, import-untyped, untyped-decorator"

import math
import os
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

import numpy as np
from numba import cuda, float32

Array = Any
TILE, LIMIT = 16, 256
# The simulator takes seconds on the small size, and would take hours on the large.
SMALL, LARGE = 64, 1024


@cuda.jit
def matmul(a: Array, b: Array, c: Array) -> None:
    tile_a = cuda.shared.array((TILE, TILE), float32)
    tile_b = cuda.shared.array((TILE, TILE), float32)
    x, y = cuda.grid(2)
    tx, ty = cuda.threadIdx.x, cuda.threadIdx.y
    total = float32(0)
    for i in range(cuda.gridDim.x):
        tile_a[ty, tx] = 0
        tile_b[ty, tx] = 0
        if y < a.shape[0] and tx + i * TILE < a.shape[1]:
            tile_a[ty, tx] = a[y, tx + i * TILE]
        if x < b.shape[1] and ty + i * TILE < b.shape[0]:
            tile_b[ty, tx] = b[ty + i * TILE, x]
        cuda.syncthreads()
        for j in range(TILE):
            total += tile_a[ty, j] * tile_b[j, tx]
        cuda.syncthreads()
    if y < c.shape[0] and x < c.shape[1]:
        c[y, x] = total


@cuda.jit
def mandelbrot(image: Array) -> None:
    x, y = cuda.grid(2)
    height, width = image.shape
    if x < width and y < height:
        real, imaginary = -2.0 + 3.0 * x / width, -1.5 + 3.0 * y / height
        u, v, count = 0.0, 0.0, 0
        while count < LIMIT and u * u + v * v <= 4.0:
            u, v = u * u - v * v + real, 2.0 * u * v + imaginary
            count += 1
        image[y, x] = count


def measure(n: int) -> None:
    """Prints each kernel's name, its least milliseconds, and the sum of its results."""
    a = cuda.to_device((np.arange(n * n) % 7).astype(np.float32).reshape(n, n))
    product, image = cuda.device_array((n, n), np.float32), cuda.device_array((n, n), np.int32)
    for name, arrays in (("matmul", (a, a, product)), ("mandelbrot", (image,))):
        launch = globals()[name][(n // TILE, n // TILE), (TILE, TILE)]
        times: list[float] = []
        # On anywarp, the first launch compiles.
        while not times or (sum(times[1:]) < 0.5 and "NUMBA_ENABLE_CUDASIM" not in os.environ):
            start = time.perf_counter()
            launch(*arrays)
            cuda.synchronize()
            times.append(time.perf_counter() - start)
        print(name, min(times) * 1000, arrays[-1].copy_to_host().sum(dtype=np.float64))


def results(*command: object, **variables: str) -> dict[str, list[float]]:
    variables = {**os.environ, "NUMBA_CUDA_LOW_OCCUPANCY_WARNINGS": "0", **variables}
    output = subprocess.check_output([str(word) for word in command], env=variables, text=True)
    rows = (line.split() for line in output.splitlines())
    return {name: [float(number) for number in numbers] for name, *numbers in rows}


def main() -> None:
    numba = [sys.executable, __file__]
    command = Path(os.environ["CUDA_HOME"], "libexec/anywarp")
    peers = [
        ("the simulator", SMALL, results(*numba, SMALL, NUMBA_ENABLE_CUDASIM="1")),
        ("CUDA C++", LARGE, results(command, "run", Path(__file__).with_name("kernels.cu"), LARGE)),
    ]
    for peer, size, theirs in peers:
        for name, (ms, total) in results(*numba, size).items():
            their_ms, their_total = theirs[name]
            if not math.isclose(total, their_total, rel_tol=1e-4):
                sys.exit(f"{name} gives {total}, and {their_total} in {peer}")
            speed = f"{their_ms / ms:.2f} times the speed of {peer} ({their_ms:.1f} ms)"
            print(f"{name}, {size} x {size}: {ms:.3f} ms, {speed}")


if __name__ == "__main__":
    measure(int(sys.argv[1])) if sys.argv[1:] else main()
