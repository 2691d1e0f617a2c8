"""A pytest plugin that appends each test's start and outcome to the file named by RECORD.

A test that hangs or spoils the CUDA context ends the process, so that it costs no other test.
"""

import ctypes
import faulthandler
import importlib
import json
import os

import pytest

TIME_LIMIT_SECONDS = int(os.environ.get("RECORD_TIME_LIMIT", "600"))
# The errors after which a context takes no more work.
STICKY_ERRORS = range(700, 720)

reports = []


def record(**fields):
    with open(os.environ["RECORD"], "a") as file:
        file.write(json.dumps(fields) + "\n")


class InPackage(pytest.Module):
    """numba-cuda's files are in one package and are imported as part of another."""

    def _getobj(self):
        parts = self.path.relative_to(self.config.rootpath).with_suffix("").parts
        return importlib.import_module(".".join([os.environ["RECORD_PACKAGE"], *parts]))


def pytest_pycollect_makemodule(module_path, parent):
    if "RECORD_PACKAGE" in os.environ:
        return InPackage.from_parent(parent, path=module_path)


def pytest_collect_directory(path, parent):
    if "RECORD_PACKAGE" in os.environ:
        return pytest.Dir.from_parent(parent, path=path)


@pytest.fixture(scope="class")
def initialize_from_pytest_config(request):
    """numba-cuda's tests ask for this, and its wheel leaves out the file that defines it."""
    request.cls._dump_failed_filechecks = False


def pytest_collection_modifyitems(items):
    if "RECORD_ONLY" in os.environ:
        with open(os.environ["RECORD_ONLY"]) as file:
            wanted = set(json.load(file))
        items[:] = [item for item in items if item.nodeid in wanted]


def pytest_collection_finish(session):
    if session.config.option.collectonly:
        for item in session.items:
            record(test=item.nodeid, outcome="listed")


def pytest_collectreport(report):
    if report.failed:
        record(test=report.nodeid, outcome="failed", why=reason(report), detail=report.longreprtext)


def pytest_runtest_logreport(report):
    reports.append(report)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    record(test=item.nodeid, outcome="crashed")
    reports.clear()
    faulthandler.dump_traceback_later(TIME_LIMIT_SECONDS, exit=True, file=standard_error)
    result = yield
    faulthandler.cancel_dump_traceback_later()

    seconds = round(sum(report.duration for report in reports), 2)
    failed = [report for report in reports if report.failed]
    # A test of which only some subtests are skipped has run.
    skipped = [report for report in reports if report.skipped and not hasattr(report, "context")]
    if failed:
        detail = failed[0].longreprtext[-6000:] + reports[-1].capstderr[-2000:]
        record(test=item.nodeid, outcome="failed", why=reason(failed[0]), detail=detail)
    elif skipped:
        record(test=item.nodeid, outcome="skipped", why=reason(skipped[0]))
    else:
        record(test=item.nodeid, outcome="passed", seconds=seconds)
    if ctypes.CDLL("libcuda.so.1").cuCtxSynchronize() in STICKY_ERRORS:
        os._exit(1)
    return result


def pytest_configure():
    global standard_error
    standard_error = os.dup(2)


def reason(report):
    if hasattr(report, "wasxfail"):
        return "expected to fail"
    if isinstance(report.longrepr, tuple):
        return report.longrepr[2]
    crash = getattr(report.longrepr, "reprcrash", None)
    return (crash.message if crash else report.longreprtext)[:300]
