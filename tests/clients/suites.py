#!/usr/bin/env python3
"""Runs the clients' own test suites, unmodified and from their registry packages, on anywarp.

Each client is installed once into the work folder. Outcomes are kept there too, so a run that was
interrupted goes on with --resume. The exit status is 1 if a test crashed, or failed and is not in
known_failures.toml. "own" and "own-cupy" are anywarp's tests of what it does for these clients.
"""

import argparse
import collections
import fnmatch
import json
import os
import random
import shutil
import subprocess
import sys
import tarfile
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

import tomllib

HERE = Path(__file__).resolve().parent
NUMBA = ["numba==0.68.1", "numpy==2.4.6", "cffi==2.1.1"]
CUDA_PYTHON = ["cuda-bindings==13.5.1", "cuda-core==1.3.1", "cuda-pathfinder==1.10.2"]
CUPY = ["cupy-cuda12x==14.3.0", "cuda-bindings==12.9.11", *NUMBA]
CUPY_AREAS = "core creation manipulation math indexing sorting statistics logic"
CUPY_PARTS = (
    *(f"cupy_tests/{area}_tests" for area in CUPY_AREAS.split()),
    "cupy_tests/linalg_tests/test_product.py",
    "cupy_tests/linalg_tests/test_einsum.py",
)
NOTEBOOKS = ["ipykernel==7.4.0", "nbclient==0.11.0", "nvcc4jupyter==1.2.2"]


def run(*command, **options):
    return subprocess.run([str(word) for word in command], check=True, **options)


@dataclass
class Pytest:
    """A suite in a Python package. Suites of one `home` share an installation."""

    home: str
    packages: list
    # The folder of tests, relative to the unpacked `source` distribution or else to the packages.
    tests: str
    source: str = ""
    variables: dict = field(default_factory=dict)
    # The files and folders in `tests` that belong to the suite.
    parts: tuple = (".",)

    def install(self, anywarp, folder):
        run(sys.executable, "-m", "venv", folder)
        pip = [anywarp, "run", folder / "bin/python", "-m", "pip", "--quiet"]
        run(*pip, "install", "pytest==9.2.0", *self.packages)
        if self.source:
            name = self.source.split("==")[0]
            download = ["download", "--no-deps", "--no-binary", name, self.source, "-d", folder]
            run(*pip, *download, env=os.environ | self.variables)
            with tarfile.open(next(folder.glob("*.tar.gz"))) as archive:
                archive.extractall(folder, filter="data")
            # The suite must import the installed package, not the source beside it.
            shutil.rmtree(folder / self.source.replace("==", "-") / name)

    def pytest(self, anywarp, folder, record, arguments, **variables):
        if self.source:
            root = folder / self.source.replace("==", "-") / self.tests
        else:
            root = next(folder.glob("lib/python*/site-packages")) / self.tests
        variables |= {"RECORD": str(record), "PYTHONPATH": str(HERE), **self.variables}
        command = [anywarp, "run", folder / "bin/python", "-m", "pytest", "-p", "recorder", "-q"]
        command += ["-p", "no:cacheprovider", "--tb=short", f"--rootdir={root}"]
        command += [word if word.startswith("-") else root / word for word in arguments]
        with open(record.with_suffix(".log"), "a") as log, tempfile.TemporaryDirectory() as empty:
            subprocess.run(command, cwd=empty, env=os.environ | variables, stdout=log, stderr=log)

    def collect(self, anywarp, folder, record):
        self.pytest(anywarp, folder, record, ["--collect-only", *self.parts])

    def run(self, anywarp, folder, record, tests):
        only = record.with_suffix(".only")
        only.write_text(json.dumps(tests))
        files = sorted({test.split("::")[0] for test in tests})
        self.pytest(anywarp, folder, record, files, RECORD_ONLY=str(only))


@dataclass
class Crate:
    """A crate's unit tests, each in a process of its own."""

    home: str
    version: str
    features: str

    def install(self, anywarp, folder):
        run("cargo", "new", "--quiet", "--vcs=none", "--name=fetch", folder)
        run("cargo", "add", "--quiet", f"{self.home}@={self.version}", cwd=folder)
        run("cargo", "vendor", "--quiet", cwd=folder, stdout=subprocess.DEVNULL)
        shutil.move(folder / "vendor" / self.home, folder / "crate")
        (folder / "Cargo.toml").unlink()
        command = [anywarp, "run", "cargo", "test", "--lib", "--no-run", "--message-format=json"]
        command += ["--no-default-features", "--features", self.features]
        built = run(*command, cwd=folder / "crate", stdout=subprocess.PIPE).stdout.splitlines()
        programs = filter(None, (json.loads(line).get("executable") for line in built))
        shutil.copy(next(programs), folder / "tests")

    def collect(self, anywarp, folder, record):
        listing = run(folder / "tests", "--list", "--format=terse", capture_output=True, text=True)
        for line in listing.stdout.splitlines():
            append(record, test=line.removesuffix(": test"), outcome="listed")

    def run(self, anywarp, folder, record, tests):
        for test in tests:
            command = ["timeout", "600", anywarp, "run", folder / "tests", "--exact", test]
            result = subprocess.run(command, cwd=folder / "crate", capture_output=True, text=True)
            outcome = {0: "passed", 101: "failed"}.get(result.returncode, "crashed")
            if "; 1 ignored;" in result.stdout:
                outcome = "skipped"
            said = result.stderr + result.stdout
            append(record, test=test, outcome=outcome, why=said.strip()[:200], detail=said)


def tinygrad(device):
    package = "tinygrad==0.14.0"
    # Some of its tests compute constants with its own CPU back end, which runs CC.
    variables = {
        "DEV": device,
        "CACHELEVEL": "0",
        "CC": os.environ.get("ANYWARP_CLANG", "clang-22"),
    }
    return Pytest("tinygrad", [package, "numpy==2.4.6"], "test", package, variables)


def cupy(parts, all_types=False):
    variables = {
        "CUPY_INSTALL_USE_STUB": "1",
        "CUPY_TEST_GPU_LIMIT": str(os.environ.get("ANYWARP_DEVICE", "").count(",") + 1),
        "PYTEST_ADDOPTS": "-m 'not slow'",
    }
    if not all_types:
        # With fewer types, a test that is expected to fail may pass.
        variables["PYTEST_ADDOPTS"] += " -p fewer_types -o xfail_strict=false"
    # The registry has no source package of the wheel's version.
    return Pytest("cupy", CUPY, "tests", "cupy==14.2.0", variables, parts)


SUITES = {
    "own": Pytest("numba", [*NUMBA, *CUDA_PYTHON, *NOTEBOOKS], str(HERE / "own")),
    "own-cupy": Pytest("cupy", CUPY, str(HERE / "own_cupy")),
    "numba": Pytest(
        "numba",
        [*NUMBA, *CUDA_PYTHON, *NOTEBOOKS],
        "numba/cuda/tests",
        # Its tests are all unittest's. The plain functions that are named like tests are kernels.
        variables={"PYTEST_ADDOPTS": "-o python_functions=none"},
    ),
    "numba-cuda": Pytest(
        "numba-cuda",
        [
            *NUMBA,
            *CUDA_PYTHON,
            "numba-cuda==0.30.4",
            "ml_dtypes==0.7.0",
            "filecheck==1.0.6",
            "psutil==7.2.2",
        ],
        "numba_cuda/numba/cuda/tests",
        variables={"RECORD_PACKAGE": "numba.cuda.tests"},
    ),
    "cupy": cupy(CUPY_PARTS),
    "cupy-all-types": cupy(CUPY_PARTS, all_types=True),
    "cupy-libraries": cupy(("cupy_tests/fft_tests", "cupy_tests/random_tests")),
    "pycuda": Pytest("pycuda", ["pycuda==2026.1", "numpy==2.4.6"], "test", "pycuda==2026.1"),
    "tinygrad-ptx": tinygrad("CUDA:PTX"),
    "tinygrad-cuda": tinygrad("CUDA"),
    "cudarc": Crate(
        "cudarc",
        "0.19.10",
        "std,driver,nvrtc,cublas,cublaslt,curand,cufft,cudnn,nccl,f16,"
        "dynamic-loading,cuda-version-from-build-system",
    ),
}


KNOWN = tomllib.loads((HERE / "known_failures.toml").read_text())


def known_cause(name, test):
    keys = [name, "numbas"] if name.startswith("numba") else [name.removesuffix("-all-types")]
    patterns = ((cause, it) for cause in KNOWN for key in keys for it in KNOWN[cause].get(key, []))
    return next((cause for cause, it in patterns if fnmatch.fnmatch(test, f"*{it}")), None)


def append(record, **fields):
    with open(record, "a") as file:
        file.write(json.dumps(fields) + "\n")


def latest(record):
    """The last entry of each test."""
    lines = record.read_text().splitlines() if record.exists() else []
    return {entry["test"]: entry for entry in map(json.loads, lines)}


def outcomes(name, options):
    suite, anywarp = SUITES[name], options.anywarp
    folder = options.work / suite.home
    if not (folder / "installed").exists():
        shutil.rmtree(folder, ignore_errors=True)
        suite.install(anywarp, folder)
        (folder / "installed").touch()

    record = options.work / f"{name}.{os.environ.get('ANYWARP_DEVICE', 'cpu')}.jsonl"
    if not (options.resume or options.retry) or not record.exists():
        record.write_text("")
        record.with_suffix(".log").write_text("")
        suite.collect(anywarp, folder, record)
    tests = sorted(latest(record))
    if not tests:
        sys.exit(f"{name} has no tests; see {record.with_suffix('.log')}")
    if options.sample:
        random.Random(0).shuffle(tests)
        tests = sorted(tests[: options.sample])
    tests = [test for test in tests if fnmatch.fnmatch(test, f"*{options.match}*")]
    entries = latest(record)
    for test in tests:
        cause = known_cause(name, test)
        if cause and not KNOWN[cause].get("run", True):
            append(record, test=test, outcome="skipped", why=cause)
        elif options.retry and entries[test]["outcome"] in ("failed", "crashed") and "::" in test:
            append(record, test=test, outcome="listed")

    def pending():
        entries = latest(record)
        return [test for test in tests if entries[test]["outcome"] == "listed"]

    while waiting := pending():
        suite.run(anywarp, folder, record, waiting)
        if pending() == waiting:
            sys.exit(f"{name} makes no progress; see {record.with_suffix('.log')}")
    entries = latest(record)
    return [entries[test] for test in tests]


def report(name, entries):
    """Prints the counts, and gives whether every failure is a known one."""
    counts = collections.Counter(entry["outcome"] for entry in entries)
    ran = len(entries) - counts["skipped"]
    print(
        f"{name}: {counts['passed']} of {ran} passed ({counts['passed'] / max(ran, 1):.1%}), "
        f"{counts['crashed']} crashed or hung, {counts['skipped']} skipped"
    )
    causes, is_known = collections.Counter(), True
    for entry in entries:
        test, outcome = entry["test"], entry["outcome"]
        cause = known_cause(name, test)
        if outcome == "failed" and cause:
            causes[cause] += 1
        elif outcome in ("failed", "crashed"):
            print(f"  {outcome.upper()} {test}: {' '.join(entry.get('why', '').split())[:150]}")
            is_known = False
    for cause, count in causes.most_common():
        print(f"  {count} known: {cause}")
    return is_known


def main():
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suites", nargs="*", help=f"any of {', '.join(SUITES)}; by default all")
    parser.add_argument("--anywarp", default="anywarp", help="the command to test")
    parser.add_argument("--work", type=Path, default=cache / "anywarp-clients")
    parser.add_argument("--sample", type=int, help="run this many tests of each, always the same")
    parser.add_argument("--match", default="", help="run the tests with this in their names")
    parser.add_argument("--resume", action="store_true", help="keep the outcomes so far")
    parser.add_argument("--retry", action="store_true", help="the same, but run failures again")
    options = parser.parse_args()
    if unknown := set(options.suites) - set(SUITES):
        parser.error(f"there is no suite {unknown.pop()}")
    options.anywarp = os.path.abspath(shutil.which(options.anywarp) or parser.error("no anywarp"))
    options.work = options.work.resolve()
    options.work.mkdir(parents=True, exist_ok=True)
    os.environ.setdefault("ANYWARP_DEVICE", "cpu")
    verdicts = [report(name, outcomes(name, options)) for name in options.suites or SUITES]
    sys.exit(0 if all(verdicts) else 1)


if __name__ == "__main__":
    main()
