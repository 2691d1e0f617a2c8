"""What a model asks of a GPU, in a form that needs no PyTorch."""

from ctypes import c_size_t, c_void_p, create_string_buffer
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from anywarp.torch.gpu import calls

_DIRECTION_OF_POINTERS = 4


class Address(NamedTuple):
    allocation: int
    offset: int


class Stored(NamedTuple):
    address: Address
    shape: tuple[int, ...]
    dtype: str


def copy(to: object, source: object, size: int, stream: c_void_p) -> None:
    calls.call("cudaMemcpyAsync", to, source, c_size_t(size), _DIRECTION_OF_POINTERS, stream)


@dataclass
class Upload:
    contents: bytes

    def __call__(self, values: calls.Values, stream: c_void_p) -> None:
        copy(c_void_p(values[0]), self.contents, len(self.contents), stream)


@dataclass
class Download:
    """The model waited for these bytes, so a replay does too."""

    size: int

    def __call__(self, values: calls.Values, stream: c_void_p) -> None:
        copy(create_string_buffer(self.size), c_void_p(values[0]), self.size, stream)
        calls.call("cudaStreamSynchronize", stream)


@dataclass
class Copy:
    size: int

    def __call__(self, values: calls.Values, stream: c_void_p) -> None:
        copy(c_void_p(values[0]), c_void_p(values[1]), self.size, stream)


@dataclass
class Recording:
    allocation_sizes: list[int] = field(default_factory=list)
    # Weights and inputs, which `seeded` fills.
    given: dict[str, Stored] = field(default_factory=dict)
    steps: list[tuple[calls.Call, list[Any]]] = field(default_factory=list)
    results: dict[str, Stored] = field(default_factory=dict)
