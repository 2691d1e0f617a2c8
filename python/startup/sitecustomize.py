"""Runs at the start of each Python process under `anywarp run` or `anywarp env`.

It makes the toolkit's `anywarp` package importable, watches for clients that need its help, and
then runs the `sitecustomize` that it hides.
"""

import os
import sys


def _is_startup_folder(path: str) -> bool:
    parent, name = os.path.split(path)
    return name == "startup" and os.path.isdir(os.path.join(parent, "anywarp"))


def _start() -> None:
    from importlib.machinery import PathFinder

    here = os.path.dirname(os.path.abspath(__file__))
    packages = os.path.dirname(here)
    # Another toolkit's copy of this file must not run too.
    others = [path for path in sys.path if not _is_startup_folder(path)]
    if sys.hexversion >= 0x03090000:
        sys.path[:] = [packages if path == here else path for path in sys.path]
        from anywarp import _clients

        _clients.watch(os.path.dirname(packages))

    hidden = PathFinder.find_spec("sitecustomize", others)
    if hidden is not None and hidden.loader is not None:
        from importlib.util import module_from_spec

        module = sys.modules["sitecustomize"] = module_from_spec(hidden)
        hidden.loader.exec_module(module)


_start()
