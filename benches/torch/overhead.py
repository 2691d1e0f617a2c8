"""Times four PyTorch programs on "cuda" and on "cpu", and compares their results.

Run it with `anywarp run python`. It needs transformers and timm, and downloads their weights.
The two devices take turns, and each one's best time counts.
"""
# mypy: disable-error-code="import-not-found, no-any-return"

import argparse
import time
from collections.abc import Callable
from typing import Any

import torch
from torch import nn

# Prepares a program on a device, and gives the part that is timed.
Program = Callable[[str], Callable[[], Any]]


def product(device: str) -> Callable[[], Any]:
    x, y = torch.randn(1000, 1000).to(device), torch.randn(1000, 1000).to(device)
    return lambda: x @ y


def training(device: str) -> Callable[[], Any]:
    model = nn.Sequential(
        *(nn.Conv2d(1, 16, 3), nn.BatchNorm2d(16), nn.ReLU(), nn.MaxPool2d(2)),
        *(nn.Conv2d(16, 32, 3), nn.ReLU(), nn.MaxPool2d(2), nn.Flatten(), nn.Linear(800, 10)),
    ).to(device)
    optimiser = torch.optim.SGD(model.parameters(), lr=0.01, momentum=0.9)
    batches = [(torch.randn(64, 1, 28, 28), torch.randint(10, (64,))) for _ in range(10)]

    def run() -> object:
        for images, labels in batches:
            optimiser.zero_grad()
            loss = nn.functional.cross_entropy(model(images.to(device)), labels.to(device))
            loss.backward()
            optimiser.step()
        return loss.detach()

    return run


def resnet(device: str) -> Callable[[], Any]:
    import timm

    images = torch.randn(4, 3, 224, 224)
    model = timm.create_model("resnet18.a1_in1k", pretrained=True).eval().to(device)
    return torch.no_grad()(lambda: model(images.to(device)))


def gpt2(device: str) -> Callable[[], Any]:
    from transformers import AutoModelForCausalLM, AutoTokenizer

    name = "openai-community/gpt2"
    model = AutoModelForCausalLM.from_pretrained(name).to(device)
    prompt = AutoTokenizer.from_pretrained(name)("A GPU is", return_tensors="pt").to(device)
    return lambda: model.generate(**prompt, max_new_tokens=20, do_sample=False, pad_token_id=0)


def measure(program: Program, rounds: int, clock: Callable[[], float]) -> None:
    runs, best, results = {}, {}, {}
    for device in ("cpu", "cuda"):
        torch.manual_seed(0)
        runs[device], best[device] = program(device), float("inf")
    for _ in range(rounds):
        for device, run in runs.items():
            start = clock()
            results[device] = run().cpu()
            best[device] = min(best[device], clock() - start)
    difference = (results["cuda"] - results["cpu"]).abs().max().item()
    print(
        f"{program.__name__:9} cpu {best['cpu'] * 1e3:7.1f} ms  cuda {best['cuda'] * 1e3:7.1f} ms"
        f"  ratio {best['cuda'] / best['cpu']:.2f}  largest difference {difference:.1e}"
    )
    torch.testing.assert_close(results["cuda"], results["cpu"], atol=1e-3, rtol=1e-3)


def main() -> None:
    programs = {it.__name__: it for it in (product, training, resnet, gpt2)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=list(programs))
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--cpu-time", action="store_true", help="for a machine that is busy")
    options = parser.parse_args()
    clock = time.process_time if options.cpu_time else time.perf_counter
    for name in options.names:
        measure(programs[name], options.rounds, clock)


if __name__ == "__main__":
    main()
