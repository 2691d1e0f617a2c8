"""What takes a process of its own: the tools, and other versions of CuPy."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

ANYWARP = Path(os.environ["CUDA_HOME"], "libexec/anywarp")

FILL = '''import cupy

SOURCE = r"""
extern "C" __global__ void fill(int* values) {
  values[threadIdx.x] = 1;
}
"""
cupy.RawKernel(SOURCE, "fill")((1,), (THREADS,), (cupy.empty(100, "int32"),))
cupy.cuda.Device().synchronize()
'''


def said(folder, tool, script, status=0):
    (folder / "script.py").write_text(script)
    command = [ANYWARP, tool, sys.executable, "script.py"]
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert result.returncode == status, result.stderr
    return result.stderr


def test_check_names_the_python_line_of_an_overrun_that_cupy_has_cached(tmp_path):
    said(tmp_path, "run", FILL.replace("THREADS", "100"))
    report = said(tmp_path, "check", FILL.replace("THREADS", "101"), status=1)
    assert "script.py:5" in report and "values[threadIdx.x] = 1;" in report
    assert "script.py:8" in report


def test_check_shows_the_line_of_a_computed_source(tmp_path):
    script = FILL.replace("THREADS", "101").replace("(SOURCE,", "(SOURCE.replace('1', '2'),")
    assert "values[threadIdx.x] = 2;" in said(tmp_path, "check", script, status=1)


def test_check_passes_cupys_own_kernels(tmp_path):
    script = "import cupy\nassert cupy.sort(cupy.asarray([3.0, 1, 2]) * 2).sum() == 12"
    assert "check: 0 errors, 0 warnings" in said(tmp_path, "check", script)


def test_profile_names_the_kernel(tmp_path):
    assert "fill" in said(tmp_path, "profile", FILL.replace("THREADS", "100"))


@pytest.mark.parametrize(("version", "is_warned_of"), [("14.3.7", False), ("14.30.0", True)])
def test_an_untested_version_gets_a_warning(tmp_path, version, is_warned_of):
    script = f"""import sys, types
sys.modules["cupy._version"] = types.SimpleNamespace(__version__="{version}")
import cupy
assert cupy.asarray([1]).item() == 1"""
    assert (f"CuPy {version} is untested" in said(tmp_path, "run", script)) == is_warned_of
