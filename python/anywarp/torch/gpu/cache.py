"""Finds or makes the plan for a call, and runs it. This is the host's cost of each operator."""
# mypy: disable-error-code="import-not-found"

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from ctypes import c_void_p
from typing import Any, NamedTuple

import torch

from anywarp.torch.gpu.plan import Plan
from anywarp.torch.gpu.views import LIMIT, TYPES, Number, Unhandled, View, require

Planner = Callable[..., Any]

# Floats that planners may test for, or that may not fit a type, are part of a plan. Of others,
# only the sign is.
_SPECIAL = frozenset([-2.0, -1.0, -0.5, 0.0, 0.5, 1.0, 2.0, 3.0])
_LARGEST_HALF = 65504.0
_MOST_PLANS = 4096

_Tensor = torch.Tensor
_allocate = torch.empty_strided
_default_dtype = torch.get_default_dtype
_current_stream = torch._C._cuda_getCurrentRawStream
_HAS_SEVERAL_DEVICES = torch.cuda.device_count() > 1


def _is_varying(value: float) -> bool:
    return abs(value) < _LARGEST_HALF and value not in _SPECIAL


def _describe(
    arguments: Iterable[Any], key: list[Any], slots: list[Any], values: list[Any]
) -> None:
    """Sorts arguments into the `key` of their plan and its `slots`, which have `values`."""
    for it in arguments:
        kind = type(it)
        if isinstance(it, _Tensor):
            device, shape = it.get_device(), it.shape
            key.append((shape, it.stride(), it.dtype, device))
            slots.append(it)
            values.append(it.data_ptr() if device >= 0 or shape else it.item())
        elif kind is list or kind is tuple:
            key.append((len(it),))
            _describe(it, key, slots, values)
        elif kind is not float:
            key.append((kind, it))
        elif _is_varying(it):
            key.append(it > 0)
            slots.append(it)
            values.append(it)
        else:
            key.append(it.hex())


class _Overlap(NamedTuple):
    """The distances from the target's address at which another argument shares its memory."""

    slot: int
    distances: range
    allows_same: bool
    is_an_error: bool


class _Ready(NamedTuple):
    plan: Plan
    device: Any
    overlaps: list[_Overlap]
    # The slot of the result, or a tuple of them.
    results: Any


class Planned:
    """Calls a planner through its plans. Gives `NotImplemented` where it has none.

    The planner gets the plan, and then each argument by position. `parameters` has their names and
    defaults. Only an `is_elementwise` planner may work in place on a tensor that it also reads.
    """

    def __init__(
        self,
        name: str,
        planner: Planner,
        parameters: Sequence[tuple[str, Any]] = (),
        *,
        is_in_place: bool = False,
        is_elementwise: bool = False,
        takes_host_scalars: bool = False,
    ) -> None:
        self.name, self.planner, self.parameters = name, planner, parameters
        self.is_in_place, self.is_elementwise = is_in_place, is_elementwise
        self.takes_host_scalars = takes_host_scalars or is_elementwise
        self.plans: dict[tuple[Any, ...], _Ready | None] = {}

    def _find(
        self, arguments: Sequence[Any], named: dict[str, Any], slots: list[Any], values: list[Any]
    ) -> _Ready | None:
        key: list[Any] = [_default_dtype()]
        _describe(arguments, key, slots, values)
        if named:
            key += named
            _describe(named.values(), key, slots, values)
        try:
            return self.plans[tuple(key)]
        except KeyError:
            pass
        if len(self.plans) >= _MOST_PLANS:
            self.plans.clear()
        ready = self.plans[tuple(key)] = self._prepare(arguments, named, slots)
        return ready

    def for_all(self, calls: Sequence[Sequence[Any]]) -> object:
        """Makes all the calls, or none if one has no plan."""
        if not all(self._find(it, {}, [], []) for it in calls):
            return NotImplemented
        for it in calls:
            if self(*it) is NotImplemented:
                raise RuntimeError(f"{self.name}: tensors that are written share their memory")
        return None

    def __call__(self, *arguments: Any, **named: Any) -> Any:  # noqa: ANN401
        slots: list[Any] = []
        values: list[Any] = []
        ready = self._find(arguments, named, slots, values)
        if ready is None:
            return NotImplemented
        plan, device, overlaps, results = ready
        if plan.is_racy and torch.are_deterministic_algorithms_enabled():
            return NotImplemented
        if _HAS_SEVERAL_DEVICES and plan.device != torch.cuda.current_device():
            with torch.cuda.device(device):
                return self(*arguments, **named)
        for slot, distances, allows_same, is_an_error in overlaps:
            distance = values[slot] - values[0]
            if distance in distances and (distance or not allows_same):
                if is_an_error:
                    return NotImplemented
                return self(arguments[0], *_cloned(arguments[1:], slots[slot]), **named)
        for it in plan.allocations:
            tensor = _allocate(it.shape, it.strides, dtype=it.dtype, device=device)
            slots.append(tensor)
            values.append(tensor.data_ptr())
        stream = c_void_p(_current_stream(plan.device))
        for call in plan.calls:
            call(values, stream)
        if type(results) is int:
            return slots[results]
        return tuple(None if slot is None else slots[slot] for slot in results)

    def _prepare(
        self, arguments: Sequence[Any], named: dict[str, Any], slots: list[Any]
    ) -> _Ready | None:
        devices = {it.device for it in slots if isinstance(it, _Tensor) and it.is_cuda}
        try:
            require(len(devices) == 1)
            require(complex not in map(type, (*arguments, *named.values())))
            device = devices.pop()
            plan = Plan(self.name, device.index, len(slots))
            symbols = [self._symbol(slot, it) for slot, it in enumerate(slots)]
            remaining = iter(symbols)
            given = _substituted(arguments, remaining)
            by_name = dict(zip(named, _substituted(named.values(), remaining)))
            given += [by_name.get(*it) for it in self.parameters[len(given) :]]
            overlaps = []
            if self.is_in_place:
                target = plan.target = given[0]
                require(isinstance(target, View))
                require(all(s or n < 2 for n, s in zip(target.shape, target.strides)))
                overlaps = [self._overlap(target, it) for it in symbols[1:] if isinstance(it, View)]
            results = self.planner(plan, *given)
        except Unhandled:
            return None
        if isinstance(results, View):
            return _Ready(plan, device, overlaps, results.slot)
        return _Ready(plan, device, overlaps, tuple(it and it.slot for it in results))

    def _symbol(self, slot: int, value: Any) -> View | Number:  # noqa: ANN401
        if not isinstance(value, _Tensor):
            return Number(slot, value, None)
        require(value.dtype in TYPES)
        if not value.is_cuda:
            require(self.takes_host_scalars and not value.dim())
            return Number(slot, value.item(), value.dtype)
        view = View(slot, value.dtype, tuple(value.shape), value.stride())
        require(max(view.span, view.size, *view.strides) < LIMIT)
        return view

    def _overlap(self, target: View, other: View) -> _Overlap:
        ours, theirs = (it.span * it.dtype.itemsize for it in (target, other))
        is_alike = other.shape == target.shape and other.dtype.itemsize == target.dtype.itemsize
        return _Overlap(
            other.start.number,
            range(1 - theirs, ours) if ours and theirs else range(0),
            self.is_elementwise and is_alike and other.has_strides(target.strides),
            target.is_dense and other.is_dense,
        )


def _substituted(arguments: Iterable[Any], symbols: Iterator[View | Number]) -> list[Any]:
    return [
        next(symbols)
        if isinstance(it, _Tensor) or (type(it) is float and _is_varying(it))
        else _substituted(it, symbols)
        if type(it) in (list, tuple)
        else it
        for it in arguments
    ]


def _cloned(arguments: Iterable[Any], tensor: Any) -> list[Any]:  # noqa: ANN401
    return [
        it.clone() if it is tensor else _cloned(it, tensor) if type(it) is list else it
        for it in arguments
    ]
