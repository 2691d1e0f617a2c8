"""What one call of an operator allocates and queues, as its planner builds it."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from anywarp.torch.gpu import kernels
from anywarp.torch.gpu.calls import Call
from anywarp.torch.gpu.kernels import Operand
from anywarp.torch.gpu.views import (
    LIMIT,
    TYPES,
    DType,
    Shape,
    View,
    broadcast,
    packed,
    require,
    shared_order,
    wide,
)


class Fold(NamedTuple):
    """C++ expressions that reduce terms, in any order."""

    start: str
    # Of `a` and `b`.
    join: str


SUM = Fold("0", "a + b")


class Plan:
    def __init__(self, name: str, device: int, slots: int) -> None:
        self.name, self.device, self.slots = name, device, slots
        # The argument that the operator changes in place, if it does.
        self.target: View | None = None
        self.allocations: list[View] = []
        self.calls: list[Call] = []
        # Whether results depend on the order in which threads run.
        self.is_racy = False

    def empty(self, shape: Sequence[int], dtype: DType, order: Iterable[int] | None = None) -> View:
        require(dtype in TYPES and min(shape, default=0) >= 0 and math.prod(shape) < LIMIT)
        slot = self.slots + len(self.allocations)
        self.allocations.append(View(slot, dtype, tuple(shape), packed(shape, order)))
        return self.allocations[-1]

    def empty_like(self, view: View, dtype: DType = None) -> View:
        return self.empty(view.shape, dtype or view.dtype, shared_order(view.shape, [view]))

    def zeros(self, shape: Sequence[int], dtype: DType) -> View:
        zeros = self.empty(shape, dtype)
        self._launch("zero", "out = 0", dtype, None, {"out": zeros})
        return zeros

    def copy(self, to: View, source: View) -> View:
        operands: dict[str, Operand] = {"out": to, "source": source.expanded(to.shape)}
        self._launch("copy", "out = source", to.dtype, None, operands)
        return to

    def contiguous(self, view: View) -> View:
        return view if view.is_contiguous else self.copy(self.empty(view.shape, view.dtype), view)

    def dense(self, view: View) -> View:
        return view if view.is_dense else self.contiguous(view)

    def converted(self, view: View, dtype: DType) -> View:
        return view if view.dtype == dtype else self.copy(self.empty_like(view, dtype), view)

    def updated(self, view: View) -> View:
        """`view` itself if the operator works in place, and otherwise a copy."""
        return self.target or self.copy(self.empty_like(view), view)

    def each(self, statements: str, dtype: DType, /, **operands: Operand) -> None:
        """Runs `statements` at each place of the views, which are broadcast together."""
        self._launch(self.name, statements, dtype, None, operands)

    def rows(
        self, statements: str, dtype: DType, axes: Sequence[int], /, **operands: Operand
    ) -> None:
        """Has a `team` run `statements` for each row along `axes`, which `ALONG` walks."""
        self._launch(self.name, statements, dtype, axes, operands)

    def fold(
        self,
        out: View,
        axes: Sequence[int],
        term: str,
        fold: Fold = SUM,
        finish: str = "total",
        dtype: DType = None,
        /,
        **operands: Operand,
    ) -> None:
        """Reduces `term` along `axes` to a `total`, of which `finish` makes `out`.

        `finish` may name only operands without axes.
        """
        dtype = wide(dtype or out.dtype)
        views = [it for it in operands.values() if isinstance(it, View)]
        shape = broadcast(views)
        out = out.spliced(0, 0, (1,) * (len(shape) - out.rank))
        pieces = kernels.Teams.of(views[0].expanded(shape), axes).pieces

        def statements(term: str, result: str) -> str:
            return f"""
                auto join = [](T a, T b) {{ return T({fold.join}); }};
                T total = {fold.start};
                ALONG(total = join(total, T({term})));
                total = team.fold(total, join);
                if (team.leads) {result}"""

        if pieces > 1:
            parts = self.empty((*out.shape, pieces), dtype)
            first = {**operands, "parts": parts.spliced(out.rank, 1, ())}
            to_parts = statements(term, "parts[blockIdx.y] = total")
            self._launch(self.name, to_parts, dtype, axes, first, pieces)
            named = {key: operands[key] for key in re.findall(r"\w+", finish) if key in operands}
            operands, term, axes = {"parts": parts, **named}, "parts", [out.rank]
            out = out.spliced(out.rank, 0, (1,))
        self.rows(statements(term, f"out = {finish}"), dtype, axes, **operands, out=out)

    def _launch(
        self,
        name: str,
        statements: str,
        dtype: DType,
        axes: Sequence[int] | None,
        operands: dict[str, Operand],
        pieces: int = 1,
    ) -> None:
        shape = broadcast(it for it in operands.values() if isinstance(it, View))
        name = f"torch_{name}"
        if launch := kernels.launch(name, statements, wide(dtype), shape, axes, operands, pieces):
            self.calls.append(launch)


def reduced(shape: Shape, axes: Sequence[int]) -> Shape:
    return tuple(1 if axis in axes else n for axis, n in enumerate(shape))
