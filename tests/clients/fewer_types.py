"""A pytest plugin that makes each of CuPy's loops over data types take one type in fifteen.

Nearly every type needs kernels of its own. CuPy has this mode itself, but its switch also drops
most cases, and its choice depends on which other files run.
"""

import random

import pytest
from cupy.testing import _loops


def pytest_collectstart(collector):
    if isinstance(collector, pytest.Module):
        _loops._subsample_rng = random.Random(collector.nodeid)
