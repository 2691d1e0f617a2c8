"""GPT-2 generation and ResNet-18 inference, at full size and with seeded weights."""
# mypy: disable-error-code="import-not-found"

from collections.abc import Callable
from typing import Any, NamedTuple

import torch
import transformers

Tensor = Any
PROMPT, NEW_TOKENS = 16, 32


class Workload(NamedTuple):
    # Weights and inputs, which are yet to be filled.
    given: dict[str, Tensor]
    run: Callable[[], dict[str, Tensor]]


def _weights(model: Any) -> dict[str, Tensor]:  # noqa: ANN401
    named = [*model.requires_grad_(False).named_parameters(), *model.named_buffers()]
    return {name: it for name, it in named if name.endswith(("weight", "bias", "mean", "var"))}


def gpt2(device: str) -> Workload:
    with torch.device(device):
        model = transformers.GPT2LMHeadModel(transformers.GPT2Config()).eval()
    results: dict[str, Tensor] = {}
    model.lm_head.register_forward_hook(lambda _, __, logits: results.update(logits=logits))

    def run() -> dict[str, Tensor]:
        prompt = torch.arange(PROMPT).mul(997).unsqueeze(0).to(device)
        options = dict(max_new_tokens=NEW_TOKENS, do_sample=False, pad_token_id=50256)
        tokens = model.generate(prompt, attention_mask=torch.ones_like(prompt), **options)
        assert tokens.shape[1] == PROMPT + NEW_TOKENS
        return {"tokens": tokens, **results}

    return Workload(_weights(model), run)


def resnet18(device: str, batch: int) -> Workload:
    stages = dict(layer_type="basic", depths=[2] * 4, hidden_sizes=[64, 128, 256, 512])
    with torch.device(device):
        config = transformers.ResNetConfig(**stages, num_labels=1000)
        model = transformers.ResNetForImageClassification(config).eval()
        images = torch.empty(batch, 3, 224, 224)
    run = torch.no_grad()(lambda: {"logits": model(images).logits})
    return Workload({**_weights(model), "images": images}, run)


WORKLOADS: dict[str, Callable[[str], Workload]] = {
    "gpt2": gpt2,
    "resnet18-1": lambda device: resnet18(device, 1),
    "resnet18-32": lambda device: resnet18(device, 32),
}
