"""Pooling of images. A gradient is gathered from the windows that hold its place."""
# mypy: disable-error-code="import-not-found"

from __future__ import annotations

from typing import Any, NamedTuple

import torch

from anywarp.torch.gpu.kernels import Operand
from anywarp.torch.gpu.plan import Plan
from anywarp.torch.gpu.promotion import require_floats
from anywarp.torch.gpu.registry import plans
from anywarp.torch.gpu.views import LIMIT, Shape, View, counter, each_axis, memory_format, require


class _Windows(NamedTuple):
    x: View
    # Of the result.
    shape: Shape
    # The types of `down` and `across` in kernels.
    kinds: list[str]

    @staticmethod
    def adaptive(x: View, counts: Shape) -> _Windows:
        require(len(counts) == 2 and x.rank in (3, 4) and x.size and min(counts) > 0)
        require(max(x.shape[-2:]) * max(counts) < LIMIT // 2)
        require_floats(x)
        return _Windows(x, (*x.shape[:-2], *counts), ["Adaptive"] * 2)

    @staticmethod
    def sliding(
        x: View,
        size: list[int],
        stride: list[int],
        padding: list[int],
        dilation: list[int],
        rounds_up: bool,
    ) -> _Windows:
        settings = (each_axis(it, 2) for it in (size, stride or size, padding, dilation))
        counts, kinds = [], []
        for length, (taps, step, pad, gap) in zip(x.shape[-2:], zip(*settings)):
            require(min(taps, step, gap) > 0 and 0 <= 2 * pad <= taps)
            extent = (taps - 1) * gap + 1
            count = (length + 2 * pad - extent + (step - 1) * rounds_up) // step + 1
            counts.append(count - ((count - 1) * step >= length + pad))
            kinds.append(f"Sliding<{extent}, {step}, {pad}, {gap}>")
        return _Windows.adaptive(x, tuple(counts))._replace(kinds=kinds)

    def run(
        self, plan: Plan, out: View, statements: str, source: View, **operands: Operand
    ) -> View:
        """At each `row` and `column` of `out`, where `image` is the whole of one of `source`."""
        (height, width), (rows, columns) = self.x.shape[-2:], self.shape[-2:]
        plan.each(
            f"const {self.kinds[0]} down{{height, rows}};"
            f"const {self.kinds[1]} across{{width, columns}}; {statements}",
            out.dtype,
            out=out,
            row=counter(out.shape, out.rank - 2),
            column=counter(out.shape, out.rank - 1),
            image=_corners(source),
            pitch=source.strides[-2],
            pace=source.strides[-1],
            **dict(height=height, width=width, rows=rows, columns=columns),
            **operands,
        )
        return out

    def forward(self, plan: Plan, statements: str, **operands: Operand) -> View:
        out = plan.empty(self.shape, self.x.dtype, memory_format(self.x))
        return self.run(plan, out, statements, self.x, **operands)

    def backward(self, plan: Plan, g: View, term: str, **operands: Operand) -> View:
        """Adds `term` for each `value` of `g` whose window, `i` and `j`, lies over a place."""
        require(g.shape == self.shape and g.dtype == self.x.dtype)
        statements = f"""
            T total = 0;
            for (int i = down.first_over(row); i < down.end_over(row); i++)
              for (int j = across.first_over(column); j < across.end_over(column); j++) {{
                const T value = image[i * pitch + j * pace];
                total += {term};
              }}
            out = total"""
        out = plan.empty(self.x.shape, self.x.dtype, memory_format(self.x))
        return self.run(plan, out, statements, g, **operands)


def _corners(images: View) -> View:
    return images.spliced(images.rank - 2, 2, (1, 1))


def _for_each_value(statements: str) -> str:
    return f"""
        for (int i = 0; i < down.extent(row); i += down.GAP)
          for (int j = 0; j < across.extent(column); j += across.GAP) {{
            const int y = down.start(row) + i, x = across.start(column) + j;
            if (unsigned(y) >= height || unsigned(x) >= width) continue;
            const T value = image[y * pitch + x * pace];
            {statements};
          }}"""


@plans("max_pool2d_with_indices")
def _maximum(plan: Plan, x: View, *settings: Any) -> tuple[View, View]:  # noqa: ANN401
    windows = _Windows.sliding(x, *settings)
    places = plan.empty(windows.shape, torch.int64, memory_format(x))
    choice = "if (value > best || value != value || found < 0) best = value, found = y * width + x"
    statements = f"""
        T best = -INFINITE;
        int found = -1;
        {_for_each_value(choice)}
        out = best, places = found"""
    return windows.forward(plan, statements, places=places), places


@plans("max_pool2d_with_indices_backward")
def _maximum_backward(plan: Plan, g: View, x: View, *settings: Any) -> View:  # noqa: ANN401
    windows, places = _Windows.sliding(x, *settings[:-1]), settings[-1]
    require(places.shape == windows.shape and places.dtype == torch.int64)
    term = "places[i * places_pitch + j * places_pace] == row * width + column ? value : 0"
    pitch, pace = places.strides[-2:]
    return windows.backward(
        plan, g, term, places=_corners(places), places_pitch=pitch, places_pace=pace
    )


def _divisor(row: str, column: str, counts_padding: bool, divisor: int | None) -> str:
    require(divisor != 0)
    size = "padded_size" if counts_padding else "size"
    return str(divisor) if divisor else f"(down.{size}({row}) * across.{size}({column}))"


def _mean(plan: Plan, windows: _Windows, pads: bool = False, divisor: int | None = None) -> View:
    count = _divisor("row", "column", pads, divisor)
    statements = f"T total = 0; {_for_each_value('total += value')} out = total / {count}"
    return windows.forward(plan, statements)


def _mean_backward(
    plan: Plan, g: View, windows: _Windows, pads: bool = False, divisor: int | None = None
) -> View:
    return windows.backward(plan, g, f"value / {_divisor('i', 'j', pads, divisor)}")


@plans("avg_pool2d")
def _average(plan: Plan, x: View, *settings: Any) -> View:  # noqa: ANN401
    size, stride, padding, rounds_up, *rest = settings
    return _mean(plan, _Windows.sliding(x, size, stride, padding, [1], rounds_up), *rest)


@plans("avg_pool2d_backward")
def _average_backward(plan: Plan, g: View, x: View, *settings: Any) -> View:  # noqa: ANN401
    size, stride, padding, rounds_up, *rest = settings
    windows = _Windows.sliding(x, size, stride, padding, [1], rounds_up)
    return _mean_backward(plan, g, windows, *rest)


@plans("_adaptive_avg_pool2d")
def _adaptive(plan: Plan, x: View, counts: list[int]) -> View:
    return _mean(plan, _Windows.adaptive(x, tuple(counts)))


@plans("_adaptive_avg_pool2d_backward")
def _adaptive_backward(plan: Plan, g: View, x: View) -> View:
    return _mean_backward(plan, g, _Windows.adaptive(x, g.shape[-2:]))
