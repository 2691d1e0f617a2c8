"""The calls of the CUDA runtime that `torch.cuda` makes from Python."""
# mypy: disable-error-code="import-not-found"

from __future__ import annotations

import ctypes
import functools
import uuid
from collections.abc import Callable
from ctypes import byref, c_int, c_size_t, c_void_p
from dataclasses import dataclass

from anywarp import _libraries

_library = _libraries.library()
_library.cudaGetErrorString.restype = ctypes.c_char_p

# PyTorch's name for each value of `cudaDeviceAttr` that it shows.
_ATTRIBUTES = {
    "major": 75,
    "minor": 76,
    "multi_processor_count": 16,
    "L2_cache_size": 38,
    "warp_size": 10,
    "max_threads_per_block": 1,
    "max_threads_per_multi_processor": 39,
    "regs_per_multiprocessor": 82,
    "shared_memory_per_block": 8,
    "shared_memory_per_block_optin": 97,
    "shared_memory_per_multiprocessor": 81,
    "is_integrated": 18,
    "is_multi_gpu_board": 84,
    "clock_rate": 13,
    "memory_clock_rate": 36,
    "memory_bus_width": 37,
    "pci_bus_id": 33,
    "pci_device_id": 34,
    "pci_domain_id": 50,
}


def _check(error: int) -> None:
    if error:
        _library.cudaGetLastError()
        raise RuntimeError(f"CUDA error: {Cudart.cudaGetErrorString(error)}")


def _integer(function: str, *arguments: object) -> int:
    value = c_int()
    _check(getattr(_library, function)(byref(value), *arguments))
    return value.value


def current_device() -> int:
    return _integer("cudaGetDevice")


def can_access_peer(device: int, peer: int) -> bool:
    return bool(_integer("cudaDeviceCanAccessPeer", device, peer))


def stream_priority(stream: int) -> int:
    value = c_int()
    _check(_library.cudaStreamGetPriority(c_void_p(stream), byref(value)))
    return value.value


def elapsed_time(start: int, end: int) -> float:
    milliseconds = ctypes.c_float()
    _check(_library.cudaEventElapsedTime(byref(milliseconds), c_void_p(start), c_void_p(end)))
    return milliseconds.value


@dataclass
class DeviceProperties:
    name: str
    total_memory: int
    uuid: uuid.UUID

    @property
    def gcnArchName(self) -> str:
        return self.name


@functools.cache
def device_properties(device: int) -> DeviceProperties:
    name, identity = ctypes.create_string_buffer(256), ctypes.create_string_buffer(16)
    total = c_size_t()
    _check(_library.cuDeviceGetName(name, len(name), device))
    _check(_library.cuDeviceGetUuid(identity, device))
    _check(_library.cuDeviceTotalMem_v2(byref(total), device))
    result = DeviceProperties(name.value.decode(), total.value, uuid.UUID(bytes=identity.raw))
    for field, attribute in _ATTRIBUTES.items():
        setattr(result, field, _integer("cudaDeviceGetAttribute", attribute, device))
    return result


class Cudart:
    """What `torch.cuda.cudart()` gives."""

    class cudaError(int):
        success = 0

    @staticmethod
    def cudaGetErrorString(error: int) -> str:
        return str(_library.cudaGetErrorString(error).decode())

    @staticmethod
    def cudaProfilerStart() -> int:
        return int(_library.cudaProfilerStart())

    @staticmethod
    def cudaProfilerStop() -> int:
        return int(_library.cudaProfilerStop())

    @staticmethod
    def cudaHostRegister(address: int, size: int, flags: int) -> int:
        return int(_library.cudaHostRegister(c_void_p(address), c_size_t(size), flags))

    @staticmethod
    def cudaHostUnregister(address: int) -> int:
        return int(_library.cudaHostUnregister(c_void_p(address)))

    @staticmethod
    def cudaMemGetInfo(device: int) -> tuple[int, int]:
        import torch

        free, total = c_size_t(), c_size_t()
        with torch.cuda.device(device):
            _check(_library.cudaMemGetInfo(byref(free), byref(total)))
        return free.value, total.value


class Nvtx:
    """Ranges and marks, which `anywarp profile` shows."""

    def __init__(self, slot: ctypes.CDLL) -> None:
        self._slot = slot

    def __getattr__(self, name: str) -> Callable[..., int]:
        function = getattr(self._slot, f"anywarp_torch_{name}")
        return lambda *words: function(
            *(it.encode() if isinstance(it, str) else it for it in words)
        )
