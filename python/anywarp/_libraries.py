"""Loads anywarp's library under CUDA's names.

The dynamic loader reads `LD_LIBRARY_PATH` only when a process starts, and some clients prefer
NVIDIA's wheels to it. But all take a library that is already loaded.
"""

from __future__ import annotations

import ctypes
import os
from pathlib import Path

from anywarp import _clients


def under_cuda_names(toolkit: str) -> list[Path]:
    """There are none until clang has built them."""
    return sorted(Path(toolkit, "lib64/sonames").glob("lib*"))


def load(_: object = None) -> None:
    for name in under_cuda_names(_clients.toolkit):
        ctypes.CDLL(str(name))


def library() -> ctypes.CDLL:
    return ctypes.CDLL(os.path.join(_clients.toolkit, "lib64/libanywarp.so"))


def loaded(soname: str) -> ctypes.CDLL | None:
    try:
        return ctypes.CDLL(soname, mode=os.RTLD_NOLOAD)
    except OSError:
        return None


def is_ours(candidate: ctypes.CDLL) -> bool:
    return hasattr(candidate, "__anywarpRegisterManagedVar")
