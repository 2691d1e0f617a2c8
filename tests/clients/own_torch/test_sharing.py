"""Arrays pass between PyTorch, CuPy and Numba without a copy."""

import pytest
import torch


def test_cupy():
    cupy = pytest.importorskip("cupy")
    tensor = torch.arange(4.0).cuda()
    for array in (cupy.asarray(tensor), cupy.from_dlpack(tensor)):
        array += 1
    assert tensor.tolist() == [2, 3, 4, 5]
    array = cupy.arange(4.0)
    for tensor in (torch.as_tensor(array), torch.from_dlpack(array)):
        tensor.mul_(2)
    assert array.tolist() == [0, 4, 8, 12]


def test_numba():
    cuda = pytest.importorskip("numba.cuda")

    @cuda.jit
    def number(values):
        values[cuda.grid(1)] += cuda.grid(1)

    tensor = torch.ones(4).cuda()
    number[1, 4](tensor)
    assert (tensor * 2).tolist() == [2, 4, 6, 8]
    array = cuda.to_device(tensor.cpu().numpy())
    torch.as_tensor(array).neg_()
    assert array.copy_to_host().tolist() == [-1, -2, -3, -4]


def test_all_three_take_turns_with_numbas_memory():
    cupy, cuda = pytest.importorskip("cupy"), pytest.importorskip("numba.cuda")

    @cuda.jit
    def double(values):
        values[cuda.grid(1)] *= 2

    memory = cuda.device_array(4, "float32")
    tensor, array = torch.as_tensor(memory, device="cuda"), cupy.asarray(memory)
    tensor.fill_(1)
    array += 2
    double[1, 4](tensor)
    assert memory.copy_to_host().tolist() == [6] * 4
