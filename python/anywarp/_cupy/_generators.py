"""Serves `cupy.random.Generator` with a `RandomState` for each bit generator.

The distributions are the same as with the precompiled kernels, but a seed gives other numbers.
"""

from __future__ import annotations

import importlib
from types import ModuleType
from typing import Any, NoReturn

Array = Any
BitGenerator = Any
DType = Any
Generator = Any
RandomState = Any
Size = Any

# cuRAND's names, in the order of CuPy's numbers for them.
_METHODS = ("XORWOW", "MRG32K3A", "PHILOX4_32_10")


def replace_generators(module: ModuleType) -> None:
    def refuse(_: object) -> NoReturn:
        raise NotImplementedError(
            "anywarp: CuPy's bit generators have no state that a kernel could use"
        )

    # Every precompiled kernel asks for the state first, so one that is not replaced here raises.
    importlib.import_module("cupy.random._bit_generator")._cuRANDGenerator.state = refuse
    vars(module).update(init_curand=lambda *_: None, random_raw=_random_raw)
    for name, method in vars(_Methods).items():
        if not name.startswith("_"):
            method.__doc__ = getattr(module.Generator, name).__doc__
            setattr(module.Generator, name, method)


def _cupy() -> ModuleType:
    return importlib.import_module("cupy")


def _source(bits: BitGenerator) -> RandomState:
    bits._check_device()
    if "_source" not in vars(bits):
        curand = importlib.import_module("cupy_backends.cuda.libs.curand")
        method = getattr(curand, f"CURAND_RNG_PSEUDO_{_METHODS[bits.generator]}")
        seed = int(bits._seed_seq.generate_state(1, "uint64")[0])
        bits.__dict__.setdefault("_source", _cupy().random.RandomState(seed, method))
    return bits._source


def _random_raw(bits: BitGenerator, out: Array) -> None:
    out[...] = _source(bits).randint(2**32, size=out.shape, dtype="uint32").view(out.dtype)


def _draw(
    generator: Generator, name: str, size: Size, *parameters: Array, **options: object
) -> Array:
    return getattr(_source(generator.bit_generator), name)(*parameters, size=size, **options)


def _fill(
    generator: Generator, name: str, size: Size, dtype: DType, out: Array, *parameters: Array
) -> Array:
    """Draws real numbers into `out`, or else into a new array."""
    cupy = _cupy()
    if out is not None:
        generator._check_output_array(dtype, size, out, bool(parameters))
        size = out.shape
    if cupy.dtype(dtype).char not in "fd":
        raise TypeError(f"Unsupported dtype {cupy.dtype(dtype).name} for {name}")
    values = _draw(generator, name, size, *parameters, dtype=dtype)
    if out is None:
        return values
    out[...] = values
    return out


def _real(value: Array) -> Array:
    if value is None:
        raise TypeError("a distribution's parameter must be a number or an array, not None")
    return _cupy().asarray(value, "float64")


def _whole(value: Array, name: str) -> Array:
    if isinstance(value, (int, float)) and value < 0:
        raise ValueError(f"{name} < 0")
    return _cupy().asarray(value, "int64")


class _Methods:
    """Those of `Generator` that launch precompiled kernels. It builds the others on these."""

    def random(self, size: Size = None, dtype: DType = float, out: Array = None) -> Array:
        return _fill(self, "random_sample", size, dtype, out)

    def uniform(
        self, low: Array = 0.0, high: Array = 1.0, size: Size = None, dtype: DType = float
    ) -> Array:
        cupy, low, high = _cupy(), _real(low), _real(high)
        unit = self.random(cupy.broadcast(low, high).shape if size is None else size)
        return (cupy.broadcast_to(high - low, unit.shape) * unit + low).astype(dtype, copy=False)

    def integers(
        self,
        low: int,
        high: int | None = None,
        size: Size = None,
        dtype: DType = "int64",
        endpoint: bool = False,
    ) -> Array:
        low, high = (0, low) if high is None else (low, high)
        return _draw(self, "randint", size, int(low), int(high) + bool(endpoint), dtype=dtype)

    def standard_normal(self, size: Size = None, dtype: DType = float, out: Array = None) -> Array:
        return _fill(self, "standard_normal", size, dtype, out)

    def standard_exponential(
        self, size: Size = None, dtype: DType = float, method: str = "inv", out: Array = None
    ) -> Array:
        if method == "zig":
            raise NotImplementedError("Ziggurat method is not supported")
        return _fill(self, "standard_exponential", size, dtype, out)

    def standard_gamma(
        self, shape: Array, size: Size = None, dtype: DType = float, out: Array = None
    ) -> Array:
        return _fill(self, "standard_gamma", size, dtype, out, _real(shape))

    def beta(self, a: Array, b: Array, size: Size = None, dtype: DType = float) -> Array:
        return _draw(self, "beta", size, _real(a), _real(b)).astype(dtype, copy=False)

    def binomial(self, n: Array, p: Array, size: Size = None) -> Array:
        return _draw(self, "binomial", size, _whole(n, "n"), _real(p))

    def geometric(self, p: Array, size: Size = None) -> Array:
        return _draw(self, "geometric", size, _real(p))

    def hypergeometric(self, ngood: Array, nbad: Array, nsample: Array, size: Size = None) -> Array:
        counts = _whole(ngood, "ngood"), _whole(nbad, "nbad"), _whole(nsample, "nsample")
        return _draw(self, "hypergeometric", size, *counts)

    def logseries(self, p: Array, size: Size = None) -> Array:
        return _draw(self, "logseries", size, _real(p))

    def poisson(self, lam: Array = 1.0, size: Size = None) -> Array:
        return _draw(self, "poisson", size, _real(lam))
