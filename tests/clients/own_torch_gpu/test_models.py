"""Whole models, at small sizes, against the CPU."""

import copy
import subprocess
import sys

import pytest
import torch
import torch.nn.functional as F
import transformers
from torch import nn, optim
from torch.testing import assert_close


def on_both(model, run, tolerance=1e-4):
    ours, theirs = (run(copy.deepcopy(model).to(it), it) for it in ("cuda", "cpu"))
    assert_close(ours, theirs, check_device=False, rtol=tolerance, atol=tolerance)
    return theirs


def train(model, inputs, targets, make_optimizer):
    def run(model, device):
        optimizer, losses = make_optimizer(model.parameters()), []
        for _ in range(4):
            optimizer.zero_grad()
            loss = F.cross_entropy(model(inputs.to(device)), targets.to(device))
            loss.backward()
            nn.utils.clip_grad_norm_(model.parameters(), 1.0)
            optimizer.step()
            losses.append(loss.item())
        return losses, model.state_dict()

    losses, _ = on_both(model, run)
    assert losses[-1] < losses[0]


def test_the_product_of_two_matrices():
    x, y = torch.randn(1000, 1000).cuda(), torch.randn(1000, 1000).cuda()
    assert_close((x @ y).cpu(), x.cpu() @ y.cpu(), rtol=1e-4, atol=1e-3)


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        (optim.SGD, {"momentum": 0.9, "nesterov": True, "weight_decay": 0.01}),
        (optim.Adam, {}),
        (optim.AdamW, {"amsgrad": True}),
        (optim.RMSprop, {}),
        (optim.Adam, {"fused": True, "weight_decay": 0.1}),
        (optim.AdamW, {"fused": True, "amsgrad": True}),
    ],
)
def test_a_perceptron_trains(kind, options):
    model = nn.Sequential(nn.Linear(20, 32), nn.Tanh(), nn.Linear(32, 5))
    train(model, torch.randn(16, 20), torch.arange(16) % 5, lambda it: kind(it, 0.01, **options))


def test_a_convolutional_network_trains():
    model = nn.Sequential(
        *(nn.Conv2d(1, 8, 3, bias=False), nn.BatchNorm2d(8), nn.ReLU(True), nn.MaxPool2d(2)),
        *(nn.Conv2d(8, 16, 3), nn.ReLU(), nn.Flatten(), nn.Linear(16 * 25, 10)),
    )
    train(model, torch.randn(8, 1, 16, 16), torch.arange(8), lambda it: optim.SGD(it, 0.05, 0.9))


def test_a_transformer_trains_and_infers():
    layer = nn.TransformerEncoderLayer(16, 2, 32, dropout=0, activation="gelu", batch_first=True)
    model = nn.Sequential(nn.Embedding(11, 16), layer, nn.Flatten(), nn.Linear(6 * 16, 4))
    tokens = torch.randint(11, (4, 6))
    train(model, tokens, torch.arange(4), lambda it: optim.SGD(it, 0.05))
    with torch.no_grad():
        on_both(model.eval(), lambda model, device: model(tokens.to(device)))


def test_mixed_precision_skips_a_step_that_overflows():
    model, x = nn.Linear(8, 3).cuda(), torch.randn(4, 8)
    optimizer, scaler = optim.SGD(model.parameters(), 0.1), torch.amp.GradScaler(init_scale=2**20)
    before, moved = model.bias.detach().cpu(), []
    for _ in range(6):
        optimizer.zero_grad()
        with torch.autocast("cuda"):
            loss = model(x.cuda()).float().mean()
        scaler.scale(loss).backward()
        scaler.step(optimizer)
        scaler.update()
        moved.append((before - model.bias.detach().cpu())[0].item())
    assert moved == pytest.approx([0, 0, 0, 0.1 / 3, 0.2 / 3, 0.1], abs=1e-3)


def test_resnet18_infers():
    stages = {"layer_type": "basic", "depths": [2] * 4, "hidden_sizes": [64, 128, 256, 512]}
    model = transformers.ResNetForImageClassification(transformers.ResNetConfig(**stages)).eval()
    images = torch.randn(2, 3, 32, 32)
    with torch.no_grad():
        on_both(model, lambda model, device: model(images.to(device)).logits)


def test_gpt2_generates():
    config = transformers.GPT2Config(n_embd=64, n_layer=2, n_head=4, initializer_range=0.2)
    prompts, mask = torch.randint(50_000, (2, 5)), torch.tensor([[1] * 5, [0, 0, 1, 1, 1]])

    def generate(model, device):
        options = {"max_new_tokens": 6, "output_logits": True, "return_dict_in_generate": True}
        result = model.generate(prompts.to(device), attention_mask=mask.to(device), **options)
        return result.sequences, result.logits

    on_both(transformers.GPT2LMHeadModel(config).eval(), generate, 1e-3)


def test_a_bad_index_is_a_failed_assertion():
    script = "import torch; print(torch.ones(3).cuda()[torch.tensor([3])].item())"
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert result.returncode != 0 and "index_is_in_bounds" in result.stderr
