"""CuPy, and the CUDA 12 bindings that it brings. These need an installation of their own."""

from pathlib import Path

import cupy
import numpy as np
import pytest
from cuda.bindings import driver, runtime
from numba import cuda


@pytest.fixture
def accelerated():
    """CuPy's own default, which a program may ask for."""
    cupy._core.set_routine_accelerators(["cub"])
    cupy._core.set_reduction_accelerators(["cub"])
    yield
    cupy._core.set_routine_accelerators([])
    cupy._core.set_reduction_accelerators([])


def test_only_the_known_modules_are_precompiled():
    libraries = Path(cupy.__file__).parents[1].glob("cupy*/**/*.so")
    found = {it.name.split(".")[0] for it in libraries if b"cuGetExportTable" in it.read_bytes()}
    # Jitify raises an error.
    assert found == {"cub", "thrust", "_generator_api", "jitify"}


@pytest.mark.parametrize(
    "call",
    [
        lambda _, x: x.sum(),
        lambda _, x: x.argmax(),
        lambda _, x: x.reshape(10, 100).max(1, keepdims=True),
        lambda _, x: x.cumsum(),
        lambda xp, x: xp.histogram(x, 4)[0],
        lambda xp, x: xp.bincount(x.astype("int32")),
        lambda xp, x: xp.count_nonzero(x),
    ],
)
def test_what_cub_would_do_agrees_with_numpy(accelerated, call):
    values = np.random.default_rng(0).integers(0, 9, 1000).astype("float32")
    np.testing.assert_array_equal(call(cupy, cupy.asarray(values)).get(), call(np, values))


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


@pytest.mark.parametrize("count", [0, 1, 2, 63, 64, 65, 100_001])
def test_sorting_is_stable_at_any_length(count):
    values = np.random.default_rng(count).integers(0, 999, count).astype("float32")
    order = cupy.argsort(cupy.asarray(values)).get()
    np.testing.assert_array_equal(order, np.argsort(values, kind="stable"))


@pytest.mark.parametrize(
    ("name", "parameters"),
    [
        ("random", ()),
        ("uniform", (2, 5)),
        ("integers", (-3, 40)),
        ("standard_normal", ()),
        ("exponential", (2,)),
        ("gamma", (3, 2)),
        ("beta", (2, 5)),
        ("binomial", (40, 0.3)),
        ("geometric", (0.2,)),
        ("hypergeometric", (30, 20, 12)),
        ("logseries", (0.6,)),
        ("poisson", (4,)),
    ],
)
def test_generators_draw_from_numpys_distributions(name, parameters):
    count, generator = 20_000, cupy.random.default_rng(1)
    ours, later, again, theirs = (
        cupy.asnumpy(getattr(it, name)(*parameters, size=count))
        for it in (generator, generator, cupy.random.default_rng(1), np.random.default_rng(1))
    )
    assert ours.dtype == theirs.dtype and (ours == again).all() and (ours != later).any()
    # Kolmogorov and Smirnov's test, at one in a thousand.
    below = [np.searchsorted(np.sort(it), theirs, side="right") for it in (ours, theirs)]
    assert abs(below[0] - below[1]).max() < 1.95 * (2 * count) ** 0.5


def test_a_precompiled_kernel_of_the_generators_cannot_be_launched():
    with pytest.raises(NotImplementedError, match="anywarp"):
        cupy.random.XORWOW(1).state()


def test_what_needs_cusolver_raises():
    with pytest.raises(NotImplementedError, match="cuSOLVER"):
        cupy.linalg.cholesky(cupy.eye(4))


def test_unused_functions_of_cupys_headers_are_not_compiled():
    source = "".join(
        f"#include <cupy/{name}.cuh>\n" for name in ("complex", "carray", "atomics", "float16")
    )
    options = cupy._core.core.add_cupy_include_dirs(("--std=c++17",))
    assert b".func" not in cupy.cuda.compiler.compile_using_nvrtc(source, options)[0]


def test_any_byte_but_zero_is_true():
    truths = cupy.asarray([0, 1, 2, 255], "uint8").view(bool)
    assert truths.astype("int8").tolist() == [0, 1, 1, 1]
    assert (~truths).view("uint8").tolist() == [1, 0, 0, 0]
    assert truths.sum() == 3


def test_a_cooperative_grid_keeps_its_size():
    source = """#include <cooperative_groups.h>
    extern "C" __global__ void count(int* totals) {
      atomicAdd(totals, 1);
      cooperative_groups::this_grid().sync();
      atomicAdd(totals + 1, *totals);
    }"""
    totals = cupy.zeros(2, "int32")
    cupy.RawKernel(source, "count", enable_cooperative_groups=True)((100,), (1,), (totals,))
    assert totals.tolist() == [100, 10_000]


def test_transforms_use_cufft():
    values = np.arange(12.0).reshape(3, 4)
    ours = cupy.fft.fft2(cupy.asarray(values)).get()
    np.testing.assert_allclose(ours, np.fft.fft2(values), atol=1e-12)


def test_numba_shares_arrays():
    @cuda.jit
    def double(values):
        values[cuda.grid(1)] *= 2

    ours = cupy.arange(8.0)
    double[1, 4](ours[::2])
    assert ours.tolist() == [0, 1, 4, 3, 8, 5, 12, 7]
    theirs = cuda.to_device(np.ones(3))
    cupy.asarray(theirs)[1] = 5
    assert theirs.copy_to_host().tolist() == [1, 5, 1]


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
