"""What some clients need besides the environment variables, done when they are imported."""

from __future__ import annotations

import os
import sys

from anywarp._imports import Watcher

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pathlib import Path
    from types import ModuleType


def are_watched() -> bool:
    return any(isinstance(finder, Watcher) for finder in sys.meta_path)


def watch(toolkit: Path | str) -> None:
    def load_libraries(_: ModuleType) -> None:
        from pathlib import Path

        from anywarp import _libraries

        _libraries.load(Path(toolkit))

    def redirect_runtime(module: ModuleType) -> None:
        from pathlib import Path

        from anywarp import _capsules, _libraries

        _capsules.redirect(module, _libraries.library(Path(toolkit)))

    if not are_watched():
        actions = {
            "cuda.pathfinder": load_libraries,
            "cuda.bindings.cyruntime": redirect_runtime,
            "numba.cuda.dispatcher": _keep_lines,
        }
        sys.meta_path.insert(0, Watcher(actions))


def _keep_lines(dispatcher: ModuleType) -> None:
    """Under `anywarp check` and its kin, has Numba compile with line tables."""
    if "ANYWARP_TOOL" not in os.environ:
        return
    initialise = dispatcher.CUDADispatcher.__init__

    def with_lines(self: ModuleType, *arguments: object, **keywords: object) -> None:
        initialise(self, *arguments, **keywords)
        if not self.targetoptions.get("debug"):
            self.targetoptions["lineinfo"] = True

    dispatcher.CUDADispatcher.__init__ = with_lines
    # A kernel from Numba's cache would have no lines, and one with lines must not go into it.
    dispatcher.CUDADispatcher.enable_caching = lambda self: None
