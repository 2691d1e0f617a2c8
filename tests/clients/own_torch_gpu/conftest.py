"""PyTorch's operators on a GPU. They need PyTorch's CPU build and transformers.

anywarp run --device vulkan pytest tests/clients/own_torch_gpu
"""

import anywarp.torch
import pytest
import torch


@pytest.fixture(autouse=True)
def stays_on_the_device(request):
    """Fails a test in which an operator falls back, unless it asks for `falls_back`."""
    torch.cuda.init()
    assert torch._C._dispatch_has_kernel_for_dispatch_key("aten::gelu", "CUDA"), "not on a GPU"
    torch.manual_seed(0)
    before = dict(anywarp.torch.fallbacks())
    yield
    fallen = [
        name for name, count in anywarp.torch.fallbacks().items() if count != before.get(name)
    ]
    assert bool(fallen) == ("falls_back" in request.fixturenames), fallen


@pytest.fixture
def falls_back():
    pass
