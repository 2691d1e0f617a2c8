"""Checks and times replays through Vulkan beside eager PyTorch, in single precision.

python benches/replay/beside_native.py FOLDER/*.calls

Run it with PyTorch's CUDA build, and not under anywarp. record.py makes the folder. A replay makes
the same calls as anywarp's operators, but spends no time in PyTorch or in the model's Python.
"""
# mypy: disable-error-code="import-not-found"

import argparse
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from weights import Array, seeded

# Of the largest value of a result.
TOLERANCE = 1e-3


def best_seconds(run: Callable[[], dict[str, Any]], wait: Callable[[], None], rounds: int) -> float:
    times = []
    for _ in range(rounds):
        start = time.perf_counter()
        run()
        wait()
        times.append(time.perf_counter() - start)
    return min(times)


def error(ours: Array, theirs: Array) -> float:
    if theirs.dtype.kind != "f":
        return float(not np.array_equal(ours, theirs))
    return float(np.abs(ours - theirs).max() / np.abs(theirs).max())


def compare(options: argparse.Namespace, results: Path, replay: "subprocess.Popen[bytes]") -> bool:
    # These take seconds to load, in which the replays compile their kernels.
    import torch
    from workloads import WORKLOADS

    names = [it.stem for it in options.recordings]
    weights = {}
    for name in names:
        given = WORKLOADS[name]("meta").given
        weights[name] = {key: seeded(key, tuple(it.shape)) for key, it in given.items()}
    replay.wait()
    wait, agrees = getattr(torch, options.native).synchronize, True
    for name in names:
        workload, ours = WORKLOADS[name](options.native), np.load(results / f"{name}.npz")
        for key, it in workload.given.items():
            it.copy_(torch.from_numpy(weights[name][key]))
        torch.backends.cudnn.allow_tf32 = False
        errors = {key: error(ours[key], it.cpu().numpy()) for key, it in workload.run().items()}
        agrees &= all(it < TOLERANCE for it in errors.values())
        print(f"{name}: relative errors {errors}")
        for allows_tf32 in (False, True)[: 1 + name.startswith("resnet")]:
            torch.backends.cudnn.allow_tf32 = allows_tf32
            seconds = best_seconds(workload.run, wait, options.rounds)
            print(
                f"{name}: native {'with TF32' if allows_tf32 else 'fp32'} {seconds * 1e3:.2f} ms;",
                f"the replay has {seconds / ours['seconds']:.2f} times its speed",
                flush=True,
            )
    return agrees


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recordings", nargs="+", type=Path)
    parser.add_argument("--anywarp", default="anywarp", help="the command to test")
    parser.add_argument("--native", default="cuda", help="PyTorch's device; cpu for a rehearsal")
    parser.add_argument("--rounds", type=int, default=6, help="each time is the best of these")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as results:
        command = [options.anywarp, "run", "--device", "vulkan", sys.executable]
        command += [Path(__file__).with_name("replay.py"), results, str(options.rounds)]
        with subprocess.Popen(command + options.recordings) as replay:
            agrees = compare(options, Path(results), replay)
    sys.exit(0 if agrees else "a replay does not agree with PyTorch")


if __name__ == "__main__":
    main()
