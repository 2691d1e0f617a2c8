"""CUDA 12's runtime functions, where they differ from the CUDA 13 ones that anywarp has."""

from __future__ import annotations

import ctypes
import struct
import sys
from collections.abc import Callable
from ctypes import CFUNCTYPE, c_int, c_size_t, c_uint, c_void_p

_NOT_SUPPORTED = 801
_DEVICE, _HOST = 1, 2

# These took a parameter for edge data or a location under a suffix, and then took the plain name.
_SUFFIXED = (
    "cudaGraphAddNode_v2 cudaGraphNodeGetDependencies_v2 cudaGraphNodeGetDependentNodes_v2 "
    "cudaGraphGetEdges_v2 cudaGraphAddDependencies_v2 cudaGraphRemoveDependencies_v2 "
    "cudaStreamUpdateCaptureDependencies_v2 cudaStreamGetCaptureInfo_v3 cudaEventElapsedTime_v2 "
    "cudaMemAdvise_v2 cudaMemPrefetchAsync_v2"
)

# How many parameters each had, and where the one for edge data has been put since.
_WITHOUT_EDGE_DATA = {
    "cudaGraphAddNode": (5, 3),
    "cudaGraphNodeGetDependencies": (3, 2),
    "cudaGraphNodeGetDependentNodes": (3, 2),
    "cudaGraphGetEdges": (4, 3),
    "cudaGraphAddDependencies": (4, 3),
    "cudaGraphRemoveDependencies": (4, 3),
    "cudaStreamUpdateCaptureDependencies": (4, 2),
    "cudaStreamGetCaptureInfo": (6, 5),
}

_REFUSED = (
    "cudaMemcpyBatchAsync cudaMemcpy3DBatchAsync cudaChooseDevice "
    "cudaGetTextureObjectResourceDesc cudaGetSurfaceObjectResourceDesc"
)

# CUDA 12's cudaDeviceProp in the notation of `struct`. A number is an `int` that CUDA 13 dropped,
# and names the device attribute with its value.
# fmt: off
_PROPERTIES = (
    "280sI2N2iN7i", 13, "N2i2N", 15, "i", 17, "2i", 20, "2i", 69, "37iN8i", 36, "7iN5i", 87, "5i",
    96, "N4iN13i",
)
# fmt: on


class _Location(ctypes.Structure):
    _fields_ = (("type", c_int), ("id", c_int))


def functions(library: ctypes.CDLL) -> dict[str, object]:
    """What stands for each function that is not the library's of the same name."""

    def location(device: int) -> _Location:
        return _Location(_HOST, 0) if device < 0 else _Location(_DEVICE, device)

    def advise(address: int, size: int, advice: int, device: int) -> object:
        return library.cudaMemAdvise(c_void_p(address), c_size_t(size), advice, location(device))

    def prefetch(address: int, size: int, device: int, stream: int) -> object:
        place = (c_void_p(address), c_size_t(size), location(device))
        return library.cudaMemPrefetchAsync(*place, c_uint(0), c_void_p(stream))

    def pointer_attributes(out: int, address: int) -> object:
        longer = ctypes.create_string_buffer(256)
        status = library.cudaPointerGetAttributes(longer if out else None, c_void_p(address))
        if out:
            ctypes.memmove(out, longer, struct.calcsize("2i2P"))
        return status

    def properties(out: int, device: int) -> object:
        newer = ctypes.create_string_buffer(2048)
        status = library.cudaGetDeviceProperties(newer if out else None, device)
        if status == 0:
            older = _older_properties(newer.raw, lambda which: attribute(which, device))
            ctypes.memmove(out, older, len(older))
        return status

    def attribute(which: int, device: int) -> int:
        value = c_int()
        library.cudaDeviceGetAttribute(ctypes.byref(value), which, device)
        return value.value

    def without_edge_data(name: str, count: int, place: int) -> object:
        def call(*given: int | None) -> object:
            words = (*given[:place], None, *given[place:])
            return getattr(library, name)(*map(c_void_p, words))

        return CFUNCTYPE(c_int, *[c_void_p] * count)(call)

    def refusal(name: str) -> object:
        def call() -> int:
            print(f"anywarp: CUDA 12's {name} is not supported", file=sys.stderr)
            return _NOT_SUPPORTED

        return CFUNCTYPE(c_int)(call)

    return {
        "cudaMemAdvise": CFUNCTYPE(c_int, c_void_p, c_size_t, c_int, c_int)(advise),
        "cudaMemPrefetchAsync": CFUNCTYPE(c_int, c_void_p, c_size_t, c_int, c_void_p)(prefetch),
        "cudaPointerGetAttributes": CFUNCTYPE(c_int, c_void_p, c_void_p)(pointer_attributes),
        "cudaGetDeviceProperties": CFUNCTYPE(c_int, c_void_p, c_int)(properties),
        **{name: getattr(library, name.rpartition("_")[0]) for name in _SUFFIXED.split()},
        **{name: without_edge_data(name, *shape) for name, shape in _WITHOUT_EDGE_DATA.items()},
        **{name: refusal(name) for name in _REFUSED.split()},
    }


def _older_properties(newer: bytes, attribute: Callable[[int], int]) -> bytes:
    kept = iter(struct.unpack_from("".join(it for it in _PROPERTIES if isinstance(it, str)), newer))
    layout, values = "", []
    for part in _PROPERTIES:
        if isinstance(part, str):
            count = len(struct.unpack(part, bytes(struct.calcsize(part))))
            values += [next(kept) for _ in range(count)]
        else:
            values.append(attribute(part))
        layout += part if isinstance(part, str) else "i"
    return struct.pack(layout, *values)
