"""CuPy, and the CUDA 12 bindings that it brings. These need an installation of their own."""

import cupy
import numpy as np
import pytest
from cuda.bindings import driver, runtime


def test_reductions_and_scans_do_not_use_precompiled_code():
    cupy._core.set_routine_accelerators(["cub"])
    values = cupy.arange(1000, dtype=cupy.float32)
    assert (values.sum(), values.argmax(), values.cumsum()[3]) == (499500, 999, 6)


@pytest.mark.parametrize("dtype", ["int16", "float32", "complex64"])
def test_sorting_agrees_with_numpy(dtype):
    values = np.random.default_rng(0).integers(0, 9, (3, 77)).astype(dtype)
    if dtype != "int16":
        values[:, ::10] = np.nan
    ours = cupy.asarray(values)
    np.testing.assert_array_equal(cupy.sort(ours).get(), np.sort(values))
    np.testing.assert_array_equal(cupy.argsort(ours).get(), np.argsort(values, kind="stable"))
    down = cupy.argsort(ours, descending=True).get()
    np.testing.assert_array_equal(down, np.argsort(-values, kind="stable"))
    np.testing.assert_array_equal(cupy.lexsort(ours).get(), np.lexsort(values))


def test_what_needs_a_missing_library_raises():
    ones = cupy.ones((4, 4))
    for attempt in (cupy.random.default_rng, lambda: cupy.linalg.cholesky(ones)):
        with pytest.raises(Exception, match="(?i)cusolver|anywarp"):
            attempt()


def test_products_use_cublas():
    ones = cupy.ones((4, 4))
    np.testing.assert_array_equal((ones @ ones).get(), np.full((4, 4), 4))


def test_cuda_12_properties_agree_with_the_driver():
    _, found = runtime.cudaGetDeviceProperties(0)
    for field, attribute in {
        "clockRate": "CLOCK_RATE",
        "major": "COMPUTE_CAPABILITY_MAJOR",
        "multiProcessorCount": "MULTIPROCESSOR_COUNT",
        "surfaceAlignment": "SURFACE_ALIGNMENT",
        "memoryClockRate": "MEMORY_CLOCK_RATE",
        "sharedMemPerMultiprocessor": "MAX_SHARED_MEMORY_PER_MULTIPROCESSOR",
        "sharedMemPerBlockOptin": "MAX_SHARED_MEMORY_PER_BLOCK_OPTIN",
        "memoryPoolsSupported": "MEMORY_POOLS_SUPPORTED",
    }.items():
        which = getattr(driver.CUdevice_attribute, f"CU_DEVICE_ATTRIBUTE_{attribute}")
        assert getattr(found, field) == driver.cuDeviceGetAttribute(which, 0)[1] != 0, field


def test_cuda_12_graphs_and_managed_memory():
    _, graph = runtime.cudaGraphCreate(0)
    first, second = (runtime.cudaGraphAddEmptyNode(graph, [], 0)[1] for _ in range(2))
    assert runtime.cudaGraphAddDependencies(graph, [first], [second], 1) == (0,)
    assert int(runtime.cudaGraphNodeGetDependencies(second, 1)[1][0]) == int(first)
    _, memory = runtime.cudaMallocManaged(64, runtime.cudaMemAttachGlobal)
    assert runtime.cudaMemPrefetchAsync(memory, 64, -1, 0) == (0,)
    assert runtime.cudaPointerGetAttributes(memory)[1].devicePointer == memory
