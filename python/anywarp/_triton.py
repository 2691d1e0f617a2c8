"""Makes Triton hand its PTX to anywarp's `ptxas`, and launch through anywarp's driver."""

from __future__ import annotations

import os
from types import ModuleType

from anywarp import _clients, _libraries, _versions

TESTED = ("3.9",)


def choose_tools(triton: ModuleType) -> None:
    _versions.warn_if_untested("Triton", getattr(triton, "__version__", "?"), TESTED)
    for variable in ("TRITON_PTXAS_PATH", "TRITON_PTXAS_BLACKWELL_PATH"):
        os.environ[variable] = os.path.join(_clients.toolkit, "bin/ptxas")
    os.environ["TRITON_LIBCUDA_PATH"] = os.path.join(_clients.toolkit, "lib64")
    _libraries.load()
