import pytest

OVERRUN = """import numpy as np
from numba import cuda

@cuda.jit(device=True)
def put(values, i):
    values[i] = i

@cuda.jit(cache=True)
def fill(values):
    put(values, cuda.grid(1))

fill[1, THREADS](cuda.device_array(100, np.int32))
cuda.synchronize()
"""

RACE = """import numpy as np
from numba import cuda

@cuda.jit
def reverse(values):
    tile = cuda.shared.array(64, np.int32)
    tile[cuda.threadIdx.x] = values[cuda.threadIdx.x]
    values[cuda.threadIdx.x] = tile[63 - cuda.threadIdx.x]

reverse[1, 64](np.arange(64, dtype=np.int32))
"""


def test_check_names_the_python_line_of_an_overrun(python, anywarp):
    said = python(OVERRUN.replace("THREADS", "128"), [anywarp, "check"], status=1).stderr
    assert "script.py:6" in said and "values[i] = i" in said
    assert "script.py:12" in said and "__main__::fill<<<1, 128>>>" in said


def test_check_names_both_python_lines_of_a_race(python, anywarp):
    said = python(RACE, [anywarp, "check"], status=1).stderr
    assert "script.py:7" in said and "script.py:8" in said


@pytest.mark.parametrize("tool", ["check", "profile"])
def test_a_correct_kernel_passes(python, anywarp, tool):
    said = python(OVERRUN.replace("THREADS", "100"), [anywarp, tool]).stderr
    assert {"check": "check: 0 errors, 0 warnings", "profile": "fill"}[tool] in said
