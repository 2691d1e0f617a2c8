"""Calls a function of this package, named as `module.function`, right after an import."""

from __future__ import annotations

import sys

# Every Python process under `anywarp run` imports this, so it imports next to nothing.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from importlib.machinery import ModuleSpec
    from types import ModuleType
    from typing import Any


class Watcher:
    """An entry of `sys.meta_path` that leaves the finding to the others."""

    def __init__(self, actions: dict[str, str]) -> None:
        self.actions = actions

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in self.actions:
            return None
        for finder in sys.meta_path:
            if finder is self or not hasattr(finder, "find_spec"):
                continue
            spec = finder.find_spec(name, path, target)
            if spec is not None:
                loader: Any = spec.loader and _Loader(spec.loader, self.actions[name])
                spec.loader = loader
                return spec
        return None


class _Loader:
    """Stands in for a module's loader until the module runs."""

    def __init__(self, loader: object, action: str) -> None:
        self.loader = loader
        self.action = action

    def __getattr__(self, name: str) -> object:
        return getattr(self.loader, name)

    def exec_module(self, module: ModuleType) -> None:
        loader: Any = self.loader
        module.__loader__ = loader
        if module.__spec__ is not None:
            module.__spec__.loader = loader
        loader.exec_module(module)
        holder, function = self.action.rsplit(".", 1)
        getattr(__import__(f"anywarp.{holder}", fromlist=[function]), function)(module)
