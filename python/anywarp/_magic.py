"""The `%%cuda` cell magic: builds and runs a cell, and shows the tools' reports under it."""

from __future__ import annotations

import codecs
import contextlib
import html
import importlib
import os
import selectors
import shlex
import signal
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from anywarp import _command

_TOOLS = {"--check": "check", "--profile": "profile"}
_KEEP_GOING = "--no-raise-error"


class CellError(RuntimeError):
    """The cell did not build, failed, or has errors that `--check` found."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]


def register(shell: object) -> None:
    untyped: Any = shell
    untyped.register_magic_function(cuda, magic_kind="cell", magic_name="cuda")


def cuda(line: str, cell: str) -> None:
    """Builds the cell as a CUDA C++ program, and runs it.

        %%cuda [--check | --profile] [--no-raise-error] [--device NAME] [FLAGS] [-- ARGUMENTS]

    --check reports memory errors and races, and --profile time and memory behaviour. A failure
    stops the notebook, unless --no-raise-error is given. FLAGS are nvcc's.
    """
    words = shlex.split(line)
    end = words.index("--") if "--" in words else len(words)
    tools = {_TOOLS[word] for word in words[:end] if word in _TOOLS}
    if len(tools) > 1:
        raise CellError("%%cuda takes --check or --profile, not both")
    tool = tools.pop() if tools else "run"
    flags = [word for word in words[:end] if word not in _TOOLS and word != _KEEP_GOING]

    with tempfile.TemporaryDirectory(prefix="anywarp-") as folder:
        source, report = Path(folder, "cell.cu"), Path(folder, "profile.html")
        # The magic is the cell's first line.
        source.write_text("\n" + cell, encoding="utf-8")
        outputs = ["--html", str(report)] if tool == "profile" else []
        arguments = [tool, *outputs, *flags, "-I.", str(source), "--", *words[end + 1 :]]
        status = _run([_command.find(), *arguments], hidden=folder + os.sep)
        if report.exists():
            _show_page(report.read_text(encoding="utf-8").replace(folder + os.sep, ""))
    if status != 0 and _KEEP_GOING not in words[:end]:
        raise CellError(f"anywarp {tool} ended with status {status}")


def _run(command: list[str], hidden: str) -> int:
    """Copies a command's output to the cell as it comes. Our own messages lose `hidden`."""
    pipe = subprocess.PIPE
    process = subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=pipe, stderr=pipe, start_new_session=True
    )
    with process, selectors.DefaultSelector() as selector:
        for source, sink in ((process.stdout, sys.stdout), (process.stderr, sys.stderr)):
            assert source is not None
            decoder = codecs.getincrementaldecoder("utf-8")("replace")
            selector.register(source, selectors.EVENT_READ, (decoder, sink))
        try:
            while selector.get_map():
                for key, _ in selector.select():
                    decoder, sink = key.data
                    data = os.read(key.fd, 1 << 16)
                    text = decoder.decode(data, final=not data)
                    sink.write(text.replace(hidden, "") if sink is sys.stderr else text)
                    sink.flush()
                    if not data:
                        selector.unregister(key.fileobj)
        except BaseException:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            raise
    return process.returncode


def _show_page(page: str) -> None:
    """A frame keeps the page's styles and the notebook's apart."""
    # A frame's links would otherwise lead from the notebook's address.
    page = page.replace("<title>", '<base href="about:srcdoc"><title>', 1)
    frame = (
        f'<iframe sandbox title="anywarp profile" srcdoc="{html.escape(page)}" '
        'style="width: 100%; height: 720px; border: 0"></iframe>'
    )
    bundle = {"text/html": frame, "text/plain": "<anywarp profile>"}
    importlib.import_module("IPython.display").display(bundle, raw=True)
