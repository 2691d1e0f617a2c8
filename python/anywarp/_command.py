"""Finds the `anywarp` command."""

from __future__ import annotations

import shutil
import site
import sys
import sysconfig
from pathlib import Path


def find() -> str:
    """The command that came with this package, or else the one on the path."""
    holder = Path(__file__).absolute().parent.parent
    folders = [
        holder.parent / "libexec",  # This package is the copy in a toolkit folder.
        holder / "bin",  # pip install --target
        Path(sysconfig.get_path("scripts")),
        Path(sys.executable).parent,
        Path(site.getuserbase()) / "bin",
    ]
    for path in [*map(str, folders), None]:
        if command := shutil.which("anywarp", path=path):
            return command
    raise RuntimeError("the anywarp command was not found; install it with `pip install anywarp`")
