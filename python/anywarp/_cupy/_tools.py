"""What `anywarp check` and its kin need of CuPy: lines that can be shown, and separate arrays."""

from __future__ import annotations

import hashlib
import inspect
import json
import linecache
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType

# NVRTC precompiles these lines only while they come first.
_OPENING = re.compile(r"(?:[ \t]*(?:#include.*)?\n)*")


def separate_arrays(cupy: ModuleType) -> None:
    """Inside a block of CuPy's pool, an overrun or the use of a freed array would go unseen."""
    cupy.cuda.set_allocator(None)


def keep_lines(compiler: ModuleType, folder: Path) -> None:
    """CuPy deletes the file that it compiles, so each source is made to name one that lasts."""
    compile_module = compiler._compile_module_with_cache

    def with_lines(source: str, *arguments: object, **options: object) -> object:
        file, line = _in_program(source) or (_save(source, folder), 1)
        opening = match[0] if (match := _OPENING.match(source)) else ""
        line += opening.count("\n")
        directive = f"#line {line} {json.dumps(file, ensure_ascii=False)}\n"
        return compile_module(opening + directive + source[len(opening) :], *arguments, **options)

    vars(compiler)["_compile_module_with_cache"] = with_lines


def _in_program(source: str) -> tuple[str, int] | None:
    """The Python file that holds `source` letter for letter, and the line where it starts."""
    for file in dict.fromkeys(_program_files()):
        before, found, _ = "".join(linecache.getlines(file)).partition(source)
        if found and Path(file).is_file():
            return str(Path(file).absolute()), before.count("\n") + 1
    return None


def _program_files() -> Iterator[str]:
    yield from (frame.filename for frame in inspect.stack(0))
    for module in list(sys.modules.values()):
        # Another type may be that of a lazy module, which a look would load.
        file = vars(module).get("__file__") if type(module) is ModuleType else None
        if file and file.endswith(".py") and not file.startswith((sys.prefix, sys.base_prefix)):
            yield file


def _save(source: str, folder: Path) -> str:
    path = folder / f"{hashlib.sha256(source.encode()).hexdigest()[:16]}.cu"
    folder.mkdir(parents=True, exist_ok=True)
    path.write_text(source, encoding="utf-8")
    return str(path)
