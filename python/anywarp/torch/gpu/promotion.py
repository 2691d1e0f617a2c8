"""The type of a result, by PyTorch's rules."""
# mypy: disable-error-code="import-not-found"

from __future__ import annotations

from collections.abc import Iterable
from functools import reduce

import torch

from anywarp.torch.gpu.kernels import Operand
from anywarp.torch.gpu.views import FLOATS, DType, Number, View, require


def category(dtype: DType) -> int:
    return 2 if dtype in FLOATS else int(dtype != torch.bool)


def _claim(operand: Operand) -> tuple[int, DType]:
    """Tensors with axes have the first say, then those without, and then numbers."""
    if isinstance(operand, View):
        return int(not operand.rank), operand.dtype
    if isinstance(operand, Number):
        return (1, operand.dtype) if operand.dtype else _claim(operand.example)
    dtypes = {bool: torch.bool, int: torch.int64, float: torch.get_default_dtype()}
    require(type(operand) in dtypes)
    return 2, dtypes[type(operand)]


def promoted(operands: Iterable[Operand]) -> DType:
    claims = [_claim(it) for it in operands]
    result = None
    for turn in sorted({turn for turn, _ in claims}):
        dtype = reduce(torch.promote_types, (it for own, it in claims if own == turn))
        if result is None or category(dtype) > category(result):
            result = torch.promote_types(result or dtype, dtype)
    return result


def fits(number: Operand, dtype: DType) -> bool:
    """Whether `dtype` takes a number as it is. PyTorch refuses some of the others."""
    if isinstance(number, Number):
        return category(promoted([number])) <= category(dtype)
    if not isinstance(number, (int, float)):
        return isinstance(number, View)
    if dtype in FLOATS:
        return not torch.finfo(dtype).max < abs(number) < float("inf")
    if dtype == torch.bool:
        return number in (0, 1)
    return isinstance(number, int) and bool(
        torch.iinfo(dtype).min <= number <= torch.iinfo(dtype).max
    )


def require_floats(first: View, *others: View | None) -> None:
    require(first.dtype in FLOATS and all(it is None or it.dtype == first.dtype for it in others))


def is_negative(number: Operand) -> bool:
    value = number.example if isinstance(number, Number) else number
    return isinstance(value, (int, float)) and value < 0
