import os
import subprocess

DEVICE_COUNT = """
import ctypes
driver, count = ctypes.CDLL("libcuda.so.1"), ctypes.c_int()
assert driver.cuInit(0) == 0 and driver.cuDeviceGetCount(ctypes.byref(count)) == 0
print(count.value)
"""


def test_importing_changes_nothing(python, bare):
    script = """
import os, sys
before = dict(os.environ), list(sys.meta_path)
import anywarp
assert before == (os.environ, sys.meta_path)
assert "libanywarp" not in open("/proc/self/maps").read()
"""
    python(script, env=bare)


def test_activation_reaches_this_process_and_its_children(python, bare):
    script = f"""
import anywarp, subprocess, sys
anywarp.activate("cpu,cpu")
exec({DEVICE_COUNT!r})
anywarp.activate()
subprocess.run([sys.executable, "-c", {DEVICE_COUNT!r}])
"""
    assert python(script, env=bare).stdout == "2\n2\n"


def test_a_late_or_wrong_activation_is_refused(python, bare, tmp_path):
    other = tmp_path / "other.so"
    subprocess.run(["cc", "-shared", "-xc", os.devnull, "-Wl,-soname,libcuda.so.1", "-o", other])
    for script, cause in [
        ("from numba import cuda\nanywarp.activate()", "numba.cuda has already looked"),
        (f"import ctypes\nctypes.CDLL('{other}')\nanywarp.activate()", "another CUDA driver"),
        (f"anywarp.activate(){DEVICE_COUNT}anywarp.activate('cpu,interp')", "too late"),
        ("anywarp.activate('abacus')", "abacus"),
    ]:
        said = python(f"import anywarp\n{script}", status=1, env=bare).stderr.splitlines()[-1]
        assert said.startswith("RuntimeError") and cause in said


def test_the_users_own_sitecustomize_still_runs(python, anywarp, bare, tmp_path):
    (tmp_path / "site/sitecustomize.py").write_text("print('theirs')\nvalue = 7")
    script = "import sitecustomize\nprint(sitecustomize.value)"
    assert python(script, [anywarp, "run"], env=bare).stdout == "theirs\n7\n"
