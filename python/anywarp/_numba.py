"""Adjustments to the dispatcher of Numba's built-in CUDA target, and of numba-cuda."""

from __future__ import annotations

import importlib
import inspect
import os
from types import ModuleType
from typing import Any

Dispatcher = Any


def adjust(module: ModuleType) -> None:
    _fold_starred_arguments(module.CUDADispatcher)
    _mark_cached_kernels(importlib.import_module("numba.cuda.codegen").JITCUDACodegen)
    if "ANYWARP_TOOL" in os.environ:
        _keep_lines(module.CUDADispatcher)


def _mark_cached_kernels(generator: Dispatcher) -> None:
    """Keeps our kernels apart from a real card's in the disk cache of Numba."""
    target = generator.magic_tuple
    generator.magic_tuple = lambda self: (*target(self), "anywarp")


def _keep_lines(kind: Dispatcher) -> None:
    """Compiles with line tables, for `anywarp check` and its kin."""
    initialise = kind.__init__

    def with_lines(self: Dispatcher, *arguments: object, **keywords: object) -> None:
        initialise(self, *arguments, **keywords)
        if not self.targetoptions.get("debug"):
            self.targetoptions["lineinfo"] = True

    kind.__init__ = with_lines
    # A kernel from Numba's cache would have no lines, and one with lines must not go into it.
    kind.enable_caching = lambda self: None


def _fold_starred_arguments(kind: Dispatcher) -> None:
    """Lets device code call a function that takes `*args`, as Numba's CPU target does.

    In Numba 0.68, `min` and `max` are such functions. Without this, no kernel of the built-in
    target that uses them compiles, on any CUDA, and nor does any `guvectorize`.
    """
    template = kind.get_call_template
    if "fold_argument_types" in template.__code__.co_names:
        return

    def folding(self: Dispatcher, arguments: object, keywords: object) -> object:
        if self.py_func.__code__.co_flags & inspect.CO_VARARGS:
            _, arguments = self._compiler.fold_argument_types(arguments, keywords)
            keywords = {}
        return template(self, arguments, keywords)

    kind.get_call_template = folding
