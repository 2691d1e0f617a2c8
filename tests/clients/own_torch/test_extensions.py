"""Kernels in CUDA C++, built by PyTorch with anywarp's nvcc."""

import subprocess
import sys

import pytest
import torch
from torch.utils.cpp_extension import load_inline

DECLARATION = "torch::Tensor squares(torch::Tensor values);"
KERNEL = """
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAException.h>
#include <c10/cuda/CUDAGuard.h>

template <class T> __global__ void square(const T* values, T* results, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) results[i] = values[i] * values[i];
}

torch::Tensor squares(torch::Tensor values) {
  TORCH_CHECK(values.is_cuda(), "the values must be on the device");
  const at::cuda::OptionalCUDAGuard guard(values.device());
  auto results = torch::empty_like(values);
  int count = values.numel(), threads = at::cuda::getCurrentDeviceProperties()->warpSize;
  AT_DISPATCH_FLOATING_TYPES_AND_HALF(values.scalar_type(), "squares", [&] {
    square<<<count / threads + 1, threads, 0, at::cuda::getCurrentCUDAStream()>>>(
        values.data_ptr<scalar_t>(), results.data_ptr<scalar_t>(), count);
  });
  C10_CUDA_KERNEL_LAUNCH_CHECK();
  return results;
}
"""

OPERATOR = """
#include <ATen/core/Tensor.h>
#include <c10/cuda/CUDAStream.h>
#include <torch/library.h>

__global__ void number(float* values) { values[threadIdx.x] = threadIdx.x; }

void fill(at::Tensor values, int64_t count) {
  number<<<1, count, 0, c10::cuda::getCurrentCUDAStream()>>>(values.data_ptr<float>());
}

TORCH_LIBRARY(own, library) { library.def("fill", fill); }
"""

SETUP = """
from setuptools import setup
from torch.utils.cpp_extension import BuildExtension, CUDAExtension

modules = [CUDAExtension("own", ["own.cu"])]
setup(name="own", ext_modules=modules, cmdclass={"build_ext": BuildExtension})
"""

USE = """import torch
torch.ops.load_library("{library}")
values = torch.zeros(50, device="cuda")
with torch.cuda.nvtx.range("filling"):
    torch.ops.own.fill(values, {count})
print(values.sum().item())
"""


def test_load_inline(tmp_path):
    module = load_inline(
        "squares", DECLARATION, KERNEL, functions=["squares"], build_directory=tmp_path
    )
    for dtype in (torch.float32, torch.float64, torch.float16):
        values = torch.arange(100, dtype=dtype) / 8
        with torch.cuda.stream(torch.cuda.Stream()):
            assert torch.equal((module.squares(values.cuda() + 1) - 1).cpu(), (values + 1) ** 2 - 1)
    with pytest.raises(RuntimeError, match="must be on the device"):
        module.squares(values)


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    folder = tmp_path_factory.mktemp("extension")
    (folder / "own.cu").write_text(OPERATOR)
    (folder / "setup.py").write_text(SETUP)
    subprocess.run([sys.executable, "setup.py", "build_ext", "--inplace"], cwd=folder, check=True)
    return next(folder.glob("own*.so"))


def test_an_extension_passes_the_check(library, python, anywarp):
    result = python(USE.format(library=library, count=50), [anywarp, "check"])
    assert result.stdout == "1225.0\n" and "check: 0 errors, 0 warnings" in result.stderr


def test_the_check_knows_the_bounds_of_a_tensor(library, python, anywarp):
    said = python(USE.format(library=library, count=51), [anywarp, "check"], status=1).stderr
    assert "own.cu:6" in said and "script.py:5" in said and "200 bytes" in said


def test_the_profile_shows_an_extension(library, python, anywarp):
    result = python(USE.format(library=library, count=50), [anywarp, "profile"])
    assert "1225.0" in result.stdout and "number" in result.stderr and "filling" in result.stderr
