import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture
def anywarp():
    return str(Path(os.environ["CUDA_HOME"], "libexec/anywarp"))


@pytest.fixture
def bare(anywarp, tmp_path):
    """The environment of someone who has installed the package and not run `anywarp env`."""
    toolkit = Path(os.environ["CUDA_HOME"])
    shutil.copytree(toolkit / "python/anywarp", tmp_path / "site/anywarp")
    (tmp_path / "site/bin").mkdir()
    (tmp_path / "site/bin/anywarp").symlink_to(anywarp)
    kept = {name: value for name, value in os.environ.items() if str(toolkit) not in value}
    path = [it for it in os.get_exec_path() if not it.startswith(str(toolkit))]
    return kept | {"PATH": os.pathsep.join(path), "PYTHONPATH": str(tmp_path / "site")}


@pytest.fixture
def python(tmp_path):
    """Runs a script, as `script.py`, after the words of `before`."""

    def run(script, before=(), status=0, **options):
        (tmp_path / "script.py").write_text(script)
        command = [*before, sys.executable, "script.py"]
        result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, **options)
        assert result.returncode == status, result.stdout + result.stderr
        return result

    return run
