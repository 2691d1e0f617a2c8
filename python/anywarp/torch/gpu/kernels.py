"""Makes a kernel of C++ statements and the operands that they name.

The statements run for each place of a shape, or for each *row* along some of its axes. A view is a
`Cell` there, at that place, and `T` is the type of the arithmetic. Sizes, strides and numbers are
arguments, so a kernel serves every shape of about the same rank.
"""
# mypy: disable-error-code="import-not-found"

from __future__ import annotations

import ctypes
import math
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple, Union

import torch

from anywarp.torch.gpu import calls
from anywarp.torch.gpu.calls import BLOCK, Launch, Slot
from anywarp.torch.gpu.views import LIMIT, TYPES, DType, Number, Shape, View, require

# One that is `None` may be named in statements that `if constexpr (has_NAME)` leaves out.
Operand = Union[View, Number, float, None]

_FORMATS = {"float": "f", "double": "d", "int": "i", "Long": "q"}
# The blocks that keep a large GPU busy.
_MANY_BLOCKS = 1024


class _Walk(NamedTuple):
    """Some axes, from the innermost, with those joined that every view takes as one."""

    places: int
    sizes: list[int]
    strides: list[list[int]]


def _walk(shape: Shape, axes: Iterable[int], views: Sequence[View]) -> _Walk:
    def pace(axis: int) -> int:
        return next((abs(it.strides[axis]) for it in views if it.strides[axis]), 0)

    sizes: list[int] = []
    steps: list[list[int]] = []
    for axis in sorted((axis for axis in axes if shape[axis] != 1), key=pace):
        step = [it.strides[axis] for it in views]
        if sizes and step == [stride * sizes[-1] for stride in steps[-1]]:
            sizes[-1] *= shape[axis]
        else:
            sizes.append(shape[axis])
            steps.append(step)
    # Fewer ranks make for fewer kernels to compile.
    if len(sizes) in (0, 2):
        sizes.append(1)
        steps.append([0] * len(views))
    require(math.prod(sizes) < LIMIT)
    return _Walk(math.prod(sizes), sizes, [list(it) for it in zip(*steps)])


def _power_of_two(at_least: int) -> int:
    return 1 << max(at_least - 1, 0).bit_length()


class Teams(NamedTuple):
    """How a block's threads share rows, so that neighbours read neighbouring memory."""

    lanes: int
    apart: int
    blocks: int
    # The blocks that had best share each row, where that is allowed.
    pieces: int

    @staticmethod
    def of(view: View, axes: Sequence[int]) -> Teams:
        length = math.prod(view.shape[axis] for axis in axes)
        rows = math.prod(n for axis, n in enumerate(view.shape) if axis not in axes)
        moving = [it for it in range(view.rank) if view.shape[it] > 1 and view.strides[it]]
        lanes, apart = min(_power_of_two(length // 4), BLOCK), 1
        if moving and min(moving, key=view.strides.__getitem__) not in axes:
            lanes = min(lanes, BLOCK // min(_power_of_two(rows), 32))
            apart = BLOCK // lanes
        blocks = -(-rows * lanes // BLOCK)
        pieces = min(length // (16 * lanes), _MANY_BLOCKS // max(blocks, 1))
        return Teams(lanes, apart, blocks, pieces if pieces >= 4 else 1)


def _number(value: Number | float, compute: DType) -> tuple[str, Slot | float]:
    """A float takes the type of the arithmetic, and an integer stays one."""
    real = "double" if compute == torch.float64 else "float"
    if isinstance(value, Number):
        return real if isinstance(value.example, float) else "Long", Slot(value.slot)
    if isinstance(value, float):
        return real, value if real == "double" else ctypes.c_float(value).value
    require(-(2**63) <= value < 2**63)
    return "int" if abs(value) < LIMIT else "Long", value


def launch(
    name: str,
    statements: str,
    compute: DType,
    shape: Shape,
    axes: Sequence[int] | None,
    operands: Mapping[str, Operand],
    pieces: int = 1,
) -> Launch | None:
    """Threads follow the memory of the first view. There is no launch if nothing is to do."""
    views = {key: it.expanded(shape) for key, it in operands.items() if isinstance(it, View)}
    others = (axis for axis in range(len(shape)) if axis not in (axes or ()))
    walks = {"outer": _walk(shape, others, list(views.values()))}
    rows = walks["outer"].places
    if not rows:
        return None
    fields: list[tuple[str, str, Slot | float | list[int]]] = [("int", "work", rows)]
    blocks = -(-rows // BLOCK)
    if axes is not None:
        walks["inner"] = _walk(shape, axes, list(views.values()))
        lanes, apart, blocks, _ = Teams.of(next(iter(views.values())), axes)
        fields.append(("int", "team", [walks["inner"].places, lanes, apart]))
    for side, walk in walks.items():
        fields.append(("int", side, walk.sizes))
        fields += [("int", f"{key}_{side}", it) for key, it in zip(views, walk.strides)]
    kinds = []
    for key, it in operands.items():
        if isinstance(it, View) and it.slot is not None:
            fields.append((f"{TYPES[it.dtype]}*", key, it.start))
            kinds.append((key, f"Cell<{TYPES[it.dtype]}>"))
        elif isinstance(it, View):
            fields.append(("int", key, it.offset))
            kinds.append((key, "int"))
        else:
            if it is not None:
                kind, value = _number(it, compute)
                fields.append((kind, key, value))
            kinds.append((key, "absent" if it is None else "number"))
    members = " ".join(
        f"{kind} {key}[{len(it)}];" if isinstance(it, list) else f"{kind} {key};"
        for kind, key, it in fields
    )
    flat = [(kind, x) for kind, _, it in fields for x in (it if isinstance(it, list) else [it])]
    layout = "".join(_FORMATS.get(kind, "P") for kind, _ in flat) + "0P"
    ptx = _ptx(name, statements, TYPES[compute], members, tuple(kinds), axes is not None)
    return Launch(name, ptx, (blocks, pieces), layout, [value for _, value in flat])


@cache
def _ptx(
    name: str,
    statements: str,
    compute: str,
    members: str,
    kinds: tuple[tuple[str, str], ...],
    has_rows: bool,
) -> bytes:
    if has_rows:
        lines = [
            "const Team team(given.work, given.team[0], given.team[1], given.team[2]);",
            "const Point outer(team.row, given.outer);",
        ]
    else:
        lines = [
            "const unsigned place = blockIdx.x * BLOCK + threadIdx.x;",
            "if (place >= unsigned(given.work)) return;",
            "const Point outer(place, given.outer);",
        ]
    inside = ["const Point inner(step, given.inner);"]
    for key, kind in kinds:
        lines.append(f"constexpr bool has_{key} = {int(kind != 'absent')};")
        if kind == "absent":
            lines.append(f"const Cell<T> {key}{{}};")
        elif kind == "number":
            lines.append(f"const auto {key} = given.{key};")
        else:
            start = f"given.{key} + outer.offset(given.{key}_outer)"
            lines.append(f"const {kind} {key}{{{start}}};")
            inside.append(f"const {kind} {key}{{{start} + inner.offset(given.{key}_inner)}};")
    source = [
        Path(__file__).with_suffix(".cuh").read_text(),
        f"using T = {compute};",
        f"struct Given {{ {members} }};",
        f"#define AT(step) {' '.join(inside)}",
        f'extern "C" __global__ void {name}(const Given given) {{',
        *lines,
        f"{statements};",
        "}",
    ]
    return calls.compile_to_ptx(name, "\n".join(source))
