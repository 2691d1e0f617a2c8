#!/usr/bin/env python3
"""Compares "cuda" with the CPU on the float32 samples of PyTorch's OpInfo database.

Run it with `anywarp run python`; it needs the package expecttest. A sample agrees if the results,
and the inputs afterwards, are on the right device and close. Operators whose values are random or
undefined are counted apart, by shape and type alone. Samples that the CPU refuses are left out.
"""

import argparse
import collections
import fnmatch
import sys
import warnings

import torch
from torch.testing._internal.common_methods_invocations import op_db
from torch.utils._pytree import tree_leaves, tree_map

UNDEFINED = {"empty", "empty_like", "empty_strided", "empty_permuted", "new_empty"}
UNDEFINED |= {"new_empty_strided", "resize_", "resize_as_"}
# These take their second argument on the CPU, on any CUDA.
SECOND_ON_CPU = {"tensor_split"}


def moved(value, device):
    """A copy with the same strides and the same surroundings in its storage."""
    if isinstance(value, (str, torch.device)) and str(value) == "cpu":
        return device
    if not isinstance(value, torch.Tensor):
        return value
    if value.layout != torch.strided:
        return value.to(device, copy=True)
    whole = value.new_empty(0).set_(value.untyped_storage()).to(device, copy=True)
    return whole.as_strided(value.shape, value.stride(), value.storage_offset())


def is_size(value):
    return type(value) is torch.Size


def call(op, sample, device):
    def move(value):
        return tree_map(lambda it: moved(it, device), value, is_leaf=is_size)

    first, rest, keywords = move(sample.input), move(sample.args), move(sample.kwargs)
    if op.name in SECOND_ON_CPU:
        rest = sample.args
    return tree_leaves(op(first, *rest, **keywords)), tree_leaves((first, rest, keywords))


def compare(results, expected, by_value):
    assert len(results) == len(expected)
    for result, wanted in zip(results, expected, strict=True):
        if isinstance(wanted, torch.Tensor) and not by_value:
            assert (result.shape, result.dtype) == (wanted.shape, wanted.dtype)
        elif isinstance(wanted, (torch.Tensor, int, float, complex)):
            torch.testing.assert_close(result, wanted, check_device=False, equal_nan=True)


class RandomnessWatch(torch.utils._python_dispatch.TorchDispatchMode):
    """Notes whether an operator draws from the CPU's generator."""

    has_drawn = False

    def __torch_dispatch__(self, operator, types, arguments=(), keywords=None):
        if torch.Tag.nondeterministic_seeded not in operator.tags:
            return operator(*arguments, **keywords or {})
        before = torch.get_rng_state()
        result = operator(*arguments, **keywords or {})
        self.has_drawn |= not torch.equal(before, torch.get_rng_state())
        return result


def outcome(op, sample):
    try:
        with RandomnessWatch() as watch:
            call(op, sample, "cpu")
        expected, expected_inputs = call(op, sample, "cpu")
    except Exception:
        return "refused by the CPU", ""
    by_value = not watch.has_drawn and op.name not in UNDEFINED
    try:
        results, inputs = call(op, sample, "cuda")
        compare(results + inputs, expected + expected_inputs, by_value)
        was_there = any(getattr(it, "is_cuda", False) for it in inputs)
        if was_there and op.name not in ("to", "cpu"):
            assert all(it.is_cuda for it in results if isinstance(it, torch.Tensor)), "on the CPU"
    except AssertionError as error:
        return "differ", str(error)
    except Exception as error:
        return "raise", str(error)
    return ("agree" if by_value else "agree in shape"), ""


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=["*"], help="patterns for operators' names")
    parser.add_argument("--samples", type=int, help="take at most this many of each operator")
    options = parser.parse_args()
    warnings.simplefilter("ignore")
    totals = collections.Counter()
    for op in op_db:
        is_chosen = any(fnmatch.fnmatch(op.full_name, name) for name in options.names)
        if not is_chosen or torch.float32 not in op.supported_dtypes("cpu"):
            continue
        samples = list(op.sample_inputs("cpu", torch.float32))[: options.samples]
        outcomes = [outcome(op, sample) for sample in samples]
        totals.update(kind for kind, _ in outcomes)
        if faults := [f"{kind}: {why}" for kind, why in outcomes if kind in ("differ", "raise")]:
            first = " ".join(faults[0].split())[:160]
            print(f"{op.full_name}: {len(faults)} of {len(samples)} {first}", flush=True)
    share = totals["agree"] / (totals.total() - totals["refused by the CPU"])
    print(f"{dict(totals.most_common())}; {share:.1%} agree in value")
    sys.exit(share < 0.95)


if __name__ == "__main__":
    main()
