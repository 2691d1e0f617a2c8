import ctypes

import numpy as np
from cuda import core
from cuda.bindings import cyruntime, driver, runtime
from cuda.bindings._internal import driver as loader

SAXPY = """
extern __device__ float factor();
template <class T> __global__ void saxpy(const T* x, T* y, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) y[i] += factor() * x[i];
}
"""


def succeeded(result):
    assert result[0] == 0, result[0]
    return result[-1]


def test_core_compiles_links_and_launches():
    device = core.Device()
    device.set_current()
    stream = device.create_stream()
    options = core.ProgramOptions(arch="sm_80", relocatable_device_code=True)
    parts = [
        core.Program(SAXPY, "c++", options).compile("ptx", name_expressions=["saxpy<float>"]),
        core.Program("__device__ float factor() { return 2; }", "c++", options).compile("ptx"),
    ]
    linked = core.Linker(*parts, options=core.LinkerOptions(arch="sm_80")).link("cubin")
    kernel = linked.get_kernel(parts[0].symbol_mapping["saxpy<float>"].decode())

    values = np.arange(1000, dtype=np.float32)
    buffer = device.allocate(values.nbytes, stream=stream)
    succeeded(driver.cuMemcpyHtoDAsync(buffer.handle, values, values.nbytes, stream.handle))
    shape = core.LaunchConfig(grid=4, block=256)
    core.launch(stream, shape, kernel, buffer, buffer, np.int32(values.size))
    stream.sync()
    succeeded(driver.cuMemcpyDtoH(values, buffer.handle, values.nbytes))
    assert (values == 3 * np.arange(1000)).all()


def test_the_runtime_bindings_reach_our_runtime():
    assert succeeded(runtime.cudaGetDeviceCount()) == 1
    assert succeeded(runtime.cudaGetDeviceProperties(0)).major == 8
    memory, values = succeeded(runtime.cudaMalloc(16)), np.zeros(16, np.uint8)
    succeeded(runtime.cudaMemset(memory, 7, 16))
    succeeded(runtime.cudaMemcpy(values, memory, 16, runtime.cudaMemcpyKind.cudaMemcpyDefault))
    succeeded(runtime.cudaFree(memory))
    assert (values == 7).all()


def test_every_function_of_ours_is_found_at_the_version_that_the_bindings_ask_for():
    ours = ctypes.CDLL("libcuda.so.1")
    missing = [name[2:] for name, found in loader._inspect_function_pointers().items() if not found]
    assert [name for name in missing if hasattr(ours, name)] == []
    assert "cudaMalloc" in cyruntime.__pyx_capi__
