import numpy as np
from numba import cuda


def test_inline_ptx_stays_in_its_branch():
    @cuda.jit
    def masks(out):
        if cuda.threadIdx.x % 2:  # noqa: SIM108
            mask = cuda.activemask()
        else:
            mask = cuda.activemask()
        out[cuda.threadIdx.x] = mask

    out = np.zeros(32, np.uint32)
    masks[1, 32](out)
    assert list(out) == [0x55555555, 0xAAAAAAAA] * 16


def test_kernels_may_use_min_and_max():
    @cuda.jit
    def clamp(values):
        values[cuda.threadIdx.x] = min(max(values[cuda.threadIdx.x], 1, -5), 2)

    values = np.arange(4)
    clamp[1, 4](values)
    assert list(values) == [1, 1, 2, 2]
