"""Weights and inputs that follow from their names."""
# mypy: disable-error-code="import-not-found"

import math
import zlib
from typing import Any

import numpy as np

Array = Any


def seeded(name: str, shape: tuple[int, ...]) -> Array:
    """The same on any machine, and so scaled that signals neither fade nor blow up."""
    noise = np.random.default_rng(zlib.crc32(name.encode())).random(shape, np.float32)
    if len(shape) == 1:
        centre, width = float(name.endswith(("weight", "running_var"))), 0.4
    else:
        centre, width = 0, math.sqrt(24 / math.prod(shape[1:])) if name.endswith("weight") else 4
    noise *= width
    noise += centre - width / 2
    return noise
