"""Does for a running process what `anywarp run` does for a new one."""

from __future__ import annotations

import ctypes
import os
import shlex
import subprocess
import sys

from anywarp import _clients, _command, _libraries

_DEVICE = "ANYWARP_DEVICE"
_NOT_INITIALIZED = 3
_FIRST = "restart Python (or the notebook's kernel) and call anywarp.activate() first"

# These look for CUDA once, when they are imported.
_EAGER_CLIENTS = ("numba.cuda", "cuda.pathfinder", "tinygrad.runtime.ops_cuda", "torch")


def activate(device: str | None) -> None:
    driver = _libraries.loaded("libcuda.so.1")
    is_ours = driver is not None and _libraries.is_ours(driver)
    if driver is not None and not is_ours:
        raise RuntimeError(f"another CUDA driver is already loaded; {_FIRST}")
    early = [name for name in _EAGER_CLIENTS if name in sys.modules]
    if early and not _clients.toolkit:
        raise RuntimeError(f"{early[0]} has already looked for CUDA; {_FIRST}")
    if device not in (None, os.environ.get(_DEVICE)) and driver and _has_started(driver):
        raise RuntimeError(f"it is too late to choose the device {device!r}; {_FIRST}")

    os.environ.update(_variables(device))
    _clients.watch(os.environ["CUDA_HOME"])
    _libraries.load()


def _has_started(driver: ctypes.CDLL) -> bool:
    return bool(driver.cuDeviceGetCount(ctypes.byref(ctypes.c_int())) != _NOT_INITIALIZED)


def _variables(device: str | None) -> dict[str, str]:
    """What `anywarp env` exports."""
    choice = [] if device is None else ["--device", device]
    result = subprocess.run([_command.find(), *choice, "env"], capture_output=True)
    said = result.stderr.decode(errors="replace")
    if result.returncode != 0:
        raise RuntimeError(said.strip())
    settings = (word.partition("=") for word in shlex.split(os.fsdecode(result.stdout)))
    variables = {name: value for name, equals, value in settings if equals}
    if not _libraries.under_cuda_names(variables["CUDA_HOME"]):
        raise RuntimeError(said.strip())
    sys.stderr.write(said)
    return variables
