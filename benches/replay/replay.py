"""Replays recordings on anywarp's device, and saves the results and the best time of each.

anywarp run --device vulkan python benches/replay/replay.py RESULTS ROUNDS FOLDER/*.calls

With no rounds, it only compiles the libraries' kernels into the cache, for a host without clang;
on a software driver, set ANYWARP_LIBRARIES_AS=gpu for that. A recording is a pickle, so replay
only your own.
"""
# mypy: disable-error-code="import-not-found"

import collections
import lzma
import pickle
import sys
import time
from ctypes import byref, c_size_t, c_void_p
from pathlib import Path
from typing import Any

import numpy as np
from anywarp.torch.gpu import calls
from recording import Address, Recording, Stored, copy
from weights import Array, seeded

_CAPTURE_RELAXED = 2


class Replay:
    def __init__(self, recording: Recording) -> None:
        self.recording, self.stream = recording, calls.create("cudaStreamCreate")
        self.bases = [calls.create("cudaMalloc", c_size_t(n)) for n in recording.allocation_sizes]
        self.steps = [(call, list(map(self.resolve, it))) for call, it in recording.steps]

    def resolve(self, value: Any) -> Any:  # noqa: ANN401
        if isinstance(value, Address):
            return (self.bases[value.allocation].value or 0) + value.offset
        return value

    def wait(self) -> None:
        calls.call("cudaStreamSynchronize", self.stream)

    def transfer(self, stored: Stored, array: Array, is_upload: bool) -> Array:
        ends = c_void_p(self.resolve(stored.address)), c_void_p(array.ctypes.data)
        copy(ends[not is_upload], ends[is_upload], array.nbytes, self.stream)
        self.wait()
        return array

    def seconds(self) -> float:
        start, stream = time.perf_counter(), self.stream
        for call, values in self.steps:
            call(values, stream)
        self.wait()
        return time.perf_counter() - start

    def measure(self, rounds: int) -> dict[str, Array]:
        for name, stored in self.recording.given.items():
            self.transfer(stored, seeded(name, stored.shape), True)
        best = min(self.seconds() for _ in range(rounds))
        results = self.recording.results.items()
        arrays = {name: self.transfer(it, np.empty(*it[1:]), False) for name, it in results}
        return {"seconds": np.array(best), **arrays}

    def compile_libraries(self) -> None:
        """A graph that is never launched takes the calls."""
        calls.call("cudaStreamBeginCapture", self.stream, _CAPTURE_RELAXED)
        for call, values in self.steps:
            if isinstance(call, (calls.Product, calls.Convolution)):
                call(values, self.stream)
        calls.call("cudaStreamEndCapture", self.stream, byref(c_void_p()))


def main() -> None:
    folder, rounds, *files = sys.argv[1:]
    for file in map(Path, files):
        replay = Replay(pickle.loads(lzma.decompress(file.read_bytes())))
        if not int(rounds):
            replay.compile_libraries()
            continue
        results = replay.measure(int(rounds))
        np.savez(Path(folder, file.stem), **results)
        kinds = collections.Counter(type(call).__name__ for call, _ in replay.steps)
        print(
            f"{file.stem}: replayed in {results['seconds'] * 1e3:.2f} ms; {dict(kinds)}", flush=True
        )


if __name__ == "__main__":
    main()
