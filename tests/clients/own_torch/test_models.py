"""Small networks give the CPU's results."""

import copy

import pytest
import torch
from torch import nn
from torch.testing import assert_close


def cnn():
    return nn.Sequential(
        *(nn.Conv2d(1, 4, 3, bias=False), nn.BatchNorm2d(4), nn.ReLU(), nn.MaxPool2d(2)),
        *(nn.Conv2d(4, 4, 3, groups=4), nn.Flatten(), nn.Linear(36, 10)),
    )


def agree(run, model, *inputs):
    there = run(copy.deepcopy(model).to("cuda"), *(it.to("cuda") for it in inputs))
    assert_close(there, run(model, *inputs), check_device=False, atol=2e-4, rtol=1e-3)


@pytest.mark.parametrize(
    "optimiser",
    [
        lambda it: torch.optim.SGD(it, 0.1, momentum=0.9),
        lambda it: torch.optim.AdamW(it, eps=1e-4),
        lambda it: torch.optim.Adam(it, eps=1e-4, fused=True),
    ],
)
def test_training(optimiser):
    def train(model, images, labels):
        steps = optimiser(model.parameters())
        for _ in range(3):
            steps.zero_grad()
            nn.functional.cross_entropy(model(images), labels).backward()
            nn.utils.clip_grad_norm_(model.parameters(), 1)
            steps.step()
        return model.state_dict()

    torch.manual_seed(0)
    agree(train, cnn(), torch.randn(8, 1, 12, 12), torch.randint(10, (8,)))


@pytest.mark.parametrize(
    "make",
    [
        lambda: nn.LSTM(8, 6, 2),
        lambda: nn.GRU(8, 6, bidirectional=True),
        lambda: nn.GRU(8, 6, bias=False),
        lambda: nn.TransformerEncoderLayer(8, 2, 16, dropout=0),
    ],
)
def test_gradients_of_sequence_models(make):
    def gradients(model, x):
        model(x)[0].sin().sum().backward()
        return [it.grad for it in model.parameters()]

    torch.manual_seed(0)
    agree(gradients, make(), torch.randn(5, 3, 8))


def test_an_encoder_with_padding():
    layer = nn.TransformerEncoderLayer(8, 2, 16, batch_first=True)
    padding = torch.arange(5) >= torch.tensor([[5], [3]])
    with torch.no_grad():
        agree(
            lambda model, x, mask: model(x, src_key_padding_mask=mask)[~mask],
            *(nn.TransformerEncoder(layer, 2).eval(), torch.randn(2, 5, 8), padding),
        )


@pytest.mark.parametrize("dtype", [torch.float16, torch.bfloat16])
def test_mixed_precision(dtype):
    torch.manual_seed(0)
    model, images = cnn().cuda(), torch.randn(8, 1, 12, 12).cuda()
    steps, scaler = torch.optim.SGD(model.parameters(), 0.1), torch.amp.GradScaler(init_scale=64)
    exact, losses = model(images), []
    for step in range(3):
        steps.zero_grad()
        with torch.autocast("cuda", dtype):
            output = model(images)
            loss = nn.functional.mse_loss(output, torch.ones_like(exact))
        assert output.dtype == dtype and loss.dtype == torch.float32
        if step == 0:
            assert_close(output.float(), exact, atol=0.05, rtol=0.05)
        scaler.scale(loss).backward()
        scaler.step(steps)
        scaler.update()
        losses.append(loss.item())
    assert losses[2] < losses[1] < losses[0]


@pytest.mark.parametrize("name", ["FLASH_ATTENTION", "EFFICIENT_ATTENTION", "MATH"])
def test_attention_runs_whichever_kernel_is_asked_for(name):
    x, attend = torch.randn(1, 2, 8, 8), nn.functional.scaled_dot_product_attention
    mask = torch.ones(8, 8, dtype=torch.bool).tril()
    with nn.attention.sdpa_kernel(getattr(nn.attention.SDPBackend, name)):
        result = attend(*[x.cuda()] * 3, mask.cuda())
    assert_close(result.cpu(), attend(x, x, x, mask))


def test_a_loader_with_workers_and_pinned_memory():
    assert torch.ones(1).cuda().item() == 1
    loader = torch.utils.data.DataLoader(torch.arange(8), 4, num_workers=1, pin_memory=True)
    batches = list(loader)
    assert all(it.is_pinned() for it in batches)
    assert [it.cuda().sum().item() for it in batches] == [6, 22]
