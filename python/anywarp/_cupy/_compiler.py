"""Adjusts `cupy.cuda.compiler`. A version that lacks one of its private names is left as it is."""

from __future__ import annotations

import os
import re
from pathlib import Path
from types import ModuleType
from typing import Any

from anywarp import _libraries
from anywarp._cupy import _tools

Class = Any

# What opens each source that CuPy generates.
_GENERATED = "#include <cupy/complex.cuh>\n#include <cupy/carray.cuh>\n"


def adjust_compiler(compiler: ModuleType) -> None:
    if hasattr(compiler, "_preprocess"):
        _tell_versions_apart(compiler)
    if hasattr(compiler, "_NVRTCProgram"):
        _edit_generated_sources(compiler._NVRTCProgram)
    if hasattr(compiler, "_compile_module_with_cache") and "ANYWARP_TOOL" in os.environ:
        cache = os.environ.get("CUPY_CACHE_DIR", "~/.cupy/kernel_cache")
        _tools.keep_lines(compiler, Path(cache).expanduser().absolute())


def _tell_versions_apart(compiler: ModuleType) -> None:
    """CuPy's cache knows a compiler by the comments in its PTX, which lack anywarp's version."""
    describe, library = compiler._preprocess, Path(_libraries.library()._name).resolve()
    version = f"{library} {library.stat().st_mtime_ns}"
    vars(compiler)["_preprocess"] = lambda *arguments: describe(*arguments) + version


def _edit_generated_sources(program: Class) -> None:
    initialise, header = program.__init__, Path(__file__).with_name("generated.cuh")

    def edited(self: object, src: object, *arguments: object, **options: object) -> None:
        if isinstance(src, str) and src.startswith(_GENERATED):
            src = f'#include "{header}"\n{_with_any_byte_as_bool(src)}'
        initialise(self, src, *arguments, **options)

    program.__init__ = edited


def _with_any_byte_as_bool(source: str) -> str:
    """Edits where an element of a boolean input is read, unless a reference is bound to it."""
    for array in re.findall(r"const CArray<bool,[^>]*> (_raw_\w+)", source):
        source = re.sub(
            rf"(&\w+ = )?{array}\[_(in_)?ind\.get\(\)\]",
            lambda read: read[0] if read[1] else f"__anywarp_truth({read[0]})",
            source,
        )
    return source
