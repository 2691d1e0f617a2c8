"""What some clients need besides the environment variables, done when they are imported."""

from __future__ import annotations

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
            "numba.cuda.dispatcher": _adjust_numba,
        }
        sys.meta_path.insert(0, Watcher(actions))


def _adjust_numba(module: ModuleType) -> None:
    from anywarp import _numba

    _numba.adjust(module)
