"""Points `cuda.bindings.runtime` at anywarp's runtime.

That package holds a copy of NVIDIA's runtime, which works only on NVIDIA's driver. Its Cython
modules call one another through a table of capsules, under the C functions' own names and
signatures, and each reads the table once when it is imported.
"""

from __future__ import annotations

import ctypes
import sys
from types import ModuleType
from typing import Any

from anywarp import _libraries, _runtime12

_set_pointer = ctypes.PYFUNCTYPE(ctypes.c_int, ctypes.py_object, ctypes.c_void_p)

# Python functions that C holds the addresses of.
_adapters: dict[str, Any] = {}


def redirect(module: ModuleType) -> None:
    library = _libraries.library()
    major = sys.modules["cuda.bindings"].__version__.partition(".")[0]
    if major == "12":
        _adapters.update(_runtime12.functions(library))
    elif major != "13":
        print(
            f"anywarp: the runtime API of cuda-bindings {major} is not supported", file=sys.stderr
        )
        return
    set_pointer = _set_pointer(("PyCapsule_SetPointer", ctypes.pythonapi))
    for name, capsule in module.__pyx_capi__.items():
        function = _adapters.get(name) or getattr(library, name, None)
        if function is not None:
            set_pointer(capsule, ctypes.cast(function, ctypes.c_void_p))
