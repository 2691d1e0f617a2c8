"""Points `cuda.bindings.runtime` at anywarp's runtime.

That package holds a copy of NVIDIA's runtime, which works only on NVIDIA's driver. Its Cython
modules call one another through a table of capsules, under the C functions' own names and
signatures, and each reads the table once when it is imported.
"""

from __future__ import annotations

import ctypes
from types import ModuleType

_set_pointer = ctypes.PYFUNCTYPE(ctypes.c_int, ctypes.py_object, ctypes.c_void_p)


def redirect(module: ModuleType, library: ctypes.CDLL) -> None:
    set_pointer = _set_pointer(("PyCapsule_SetPointer", ctypes.pythonapi))
    for name, capsule in module.__pyx_capi__.items():
        function = getattr(library, name, None)
        if function is not None:
            set_pointer(capsule, ctypes.cast(function, ctypes.c_void_p))
