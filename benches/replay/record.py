"""Records the calls of each workload in a folder, for a GPU whose host lacks PyTorch's CPU build.

anywarp run --device vulkan python benches/replay/record.py FOLDER

Products and convolutions are noted but not run, so a software driver will do.
"""
# mypy: disable-error-code="import-not-found, attr-defined"

import dataclasses
import lzma
import pickle
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from ctypes import byref, c_size_t, c_uint64, c_void_p
from pathlib import Path
from typing import Any
from unittest import mock

import anywarp.torch
import torch
from anywarp.torch.gpu import calls
from recording import Address, Copy, Download, Recording, Stored, Upload
from workloads import WORKLOADS, Tensor, Workload


class Recorder:
    def __init__(self) -> None:
        self.recording = Recording()
        self.allocations: dict[tuple[int, int], int] = {}
        # By the identity of each call that was seen: itself, and a twin that holds no handles.
        self.twins: dict[int, tuple[Any, Any]] = {}

    def address(self, value: Any) -> Any:  # noqa: ANN401
        """`value` itself, unless it points into the device's memory."""
        base, size = c_uint64(), c_size_t()
        find = calls.library().cuMemGetAddressRange_v2
        if type(value) is not int or find(byref(base), byref(size), c_uint64(value)):
            return value
        number = self.allocations.setdefault((base.value, size.value), len(self.allocations))
        self.recording.allocation_sizes[number : number + 1] = [size.value]
        return Address(number, value - base.value)

    def stored(self, tensors: dict[str, Tensor]) -> dict[str, Stored]:
        assert all(it.is_contiguous() for it in tensors.values())
        return {
            name: Stored(self.address(it.data_ptr()), tuple(it.shape), str(it.dtype).split(".")[1])
            for name, it in tensors.items()
        }

    def note(self, call: Any, values: calls.Values) -> None:  # noqa: ANN401
        _, twin = self.twins.setdefault(id(call), (call, dataclasses.replace(call)))
        self.recording.steps.append((twin, [self.address(it) for it in values]))

    def note_copy(self, to: Tensor, source: Tensor) -> None:
        if not to.is_cuda:
            self.note(Download(source.nbytes), [source.data_ptr()])
        elif source.is_cuda:
            self.note(Copy(to.nbytes), [to.data_ptr(), source.data_ptr()])
        else:
            assert to.is_contiguous()
            contents = source.to(to.dtype).expand_as(to).numpy().tobytes()
            self.note(Upload(contents), [to.data_ptr()])

    @contextmanager
    def listening(self) -> Iterator[None]:
        aten, launch = torch.ops.aten, calls.Launch.__call__
        plain_copy = torch.library.get_kernel(aten.copy_.default, "CUDA")
        plain_item = torch.library.get_kernel(aten._local_scalar_dense.default, "CUDA")

        def library_call(call: object, values: calls.Values, _: c_void_p) -> None:
            self.note(call, values)

        def kernel(call: calls.Launch, values: calls.Values, stream: c_void_p) -> None:
            self.note(call, values)
            launch(call, values, stream)

        def copy(keys: object, to: Tensor, source: Tensor, non_blocking: bool = False) -> Tensor:
            before = len(self.recording.steps)
            plain_copy.call_boxed(keys, to, source, non_blocking)
            if len(self.recording.steps) == before and to.numel():
                self.note_copy(to, source)
            return to

        def item(keys: object, tensor: Tensor) -> object:
            self.note(Download(tensor.itemsize), [tensor.data_ptr()])
            return plain_item.call_boxed(keys, tensor)

        with ExitStack() as stack:
            library = stack.enter_context(torch.library._scoped_library("aten", "IMPL"))
            library.impl("copy_", copy, "CUDA", with_keyset=True)
            library.impl("_local_scalar_dense", item, "CUDA", with_keyset=True)
            stack.enter_context(mock.patch.object(calls.Launch, "__call__", kernel))
            for kind in (calls.Product, calls.Convolution):
                stack.enter_context(mock.patch.object(kind, "__call__", library_call))
            yield


def record(workload: Workload) -> Recording:
    recorder, fallbacks = Recorder(), dict(anywarp.torch.fallbacks())
    recorder.recording.given = recorder.stored(workload.given)
    with recorder.listening():
        results = workload.run()
    if anywarp.torch.fallbacks() != fallbacks:
        sys.exit(f"what fell back to the CPU cannot be replayed: {anywarp.torch.fallbacks()}")
    recorder.recording.results = recorder.stored(results)
    return recorder.recording


def main() -> None:
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    for name, make in WORKLOADS.items():
        recording = record(make("cuda"))
        (folder / f"{name}.calls").write_bytes(lzma.compress(pickle.dumps(recording), preset=1))
        print(f"{name}: {len(recording.steps)} calls")
        torch.cuda.empty_cache()


if __name__ == "__main__":
    main()
