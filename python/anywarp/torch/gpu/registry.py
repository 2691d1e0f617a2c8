"""Puts planners, and functions written in other operators, into PyTorch's dispatcher."""
# mypy: disable-error-code="import-not-found"

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

import torch

from anywarp.torch import fall_back
from anywarp.torch.gpu.cache import Planned, Planner

Operator = Any
Tensor = Any
Function = TypeVar("Function", bound=Callable[..., Any])

_LIBRARY = torch.library.Library("aten", "IMPL")


def find(name: str) -> Operator | None:
    """The operator, if this PyTorch has it and does not derive its gradient from its parts."""
    packet, _, overload = name.partition(".")
    operator = getattr(getattr(torch.ops.aten, packet, None), overload or "default", None)
    if operator is None or not torch._C._dispatch_has_kernel(operator.name()):
        return None
    has_kernel = torch._C._dispatch_has_kernel_for_dispatch_key
    return None if has_kernel(operator.name(), "CompositeImplicitAutograd") else operator


def register(operator: Operator, function: Callable[..., Any]) -> None:
    """`function` gives `NotImplemented` to leave a call to the CPU."""

    def kernel(*arguments: object, **named: object) -> object:
        result = function(*arguments, **named)
        if result is NotImplemented:
            return fall_back(operator, *_numbers_as_tensors(operator, arguments), **named)
        return result

    _LIBRARY.impl(operator, kernel, "CUDA")


def _numbers_as_tensors(operator: Operator, arguments: tuple[Any, ...]) -> list[Any]:
    """Python gets the 2 of `x % 2` as a number, which only some operators take back."""
    result = list(arguments)
    if torch._C._should_allow_numbers_as_tensors(operator.overloadpacket.__name__):
        return result
    for at, (it, parameter) in enumerate(zip(arguments, operator._schema.arguments)):
        if isinstance(it, (int, float, complex)) and str(parameter.type) == "Tensor":
            other = next(it for it in arguments if isinstance(it, torch.Tensor))
            exact = torch.tensor(it, dtype=type(it), device="cpu")
            result[at] = exact.to(torch.result_type(other, it))
    return result


def planned(operator: Operator, planner: Planner, **options: bool) -> Planned:
    parameters = operator._schema.arguments
    alias = parameters[0].alias_info
    return Planned(
        operator.overloadpacket.__name__.strip("_"),
        planner,
        [(it.name, it.default_value) for it in parameters],
        is_in_place=bool(alias and alias.is_write),
        **options,
    )


def with_in_place(names: str) -> str:
    """Adds `add_.Tensor` to `add.Tensor`."""
    parts = (it.partition(".") for it in names.split())
    return " ".join([names, *(f"{packet}_{dot}{overload}" for packet, dot, overload in parts)])


def plans(names: str, has_out: bool = True, **options: bool) -> Callable[[Function], Function]:
    """Registers a planner for the operators `names`, and for their forms with `out`."""

    def decorate(planner: Function) -> Function:
        for operator in filter(None, map(find, names.split())):
            function = planned(operator, planner, **options)
            register(operator, function)
            if has_out:
                _register_with_out(operator, function)
        return planner

    return decorate


def rewrites(names: str) -> Callable[[Function], Function]:
    """Registers a function of tensors, which gets the operators' arguments as they come."""

    def decorate(function: Function) -> Function:
        for operator in filter(None, map(find, names.split())):
            register(operator, function)
        return function

    return decorate


def _register_with_out(operator: Operator, function: Callable[..., Any]) -> None:
    def inputs(it: Operator) -> list[tuple[str, str]]:
        return [(x.name, str(x.type)) for x in it._schema.arguments if not x.is_out]

    packet = operator.overloadpacket
    for name in packet.overloads():
        twin = find(f"{packet.__name__}.{name}")
        outs = [it.name for it in twin._schema.arguments if it.is_out] if twin else []
        if outs and inputs(twin) == inputs(operator):
            register(twin, _into(outs, function))


def _into(names: list[str], function: Callable[..., Any]) -> Callable[..., Any]:
    def with_out(*arguments: object, **named: Any) -> object:  # noqa: ANN401
        outs = [named.pop(name) for name in names]
        # The type of `out` can decide that of the arithmetic, so only the usual one is taken.
        results = function(*arguments, **named)
        if results is NotImplemented:
            return results
        pairs = list(zip(outs, results if len(outs) > 1 else [results]))
        for out, it in pairs:
            if it is None or (out.dtype, out.device) != (it.dtype, it.device):
                return NotImplemented
            if out.shape != it.shape and out.numel():
                return NotImplemented
        for out, it in pairs:
            (out if out.shape == it.shape else out.resize_(it.shape)).copy_(it)
        return tuple(outs) if len(outs) > 1 else outs[0]

    return with_out
