"""Convolutions along one to three axes, by cuDNN."""

from __future__ import annotations

from typing import Any, NamedTuple

from anywarp.torch.gpu.calls import Array, Convolution
from anywarp.torch.gpu.plan import Plan, reduced
from anywarp.torch.gpu.promotion import require_floats
from anywarp.torch.gpu.registry import plans
from anywarp.torch.gpu.views import Shape, View, each_axis, memory_format, require, type_name


class _Geometry(NamedTuple):
    stride: Shape
    padding: Shape
    dilation: Shape
    is_transposed: bool
    output_padding: Shape
    groups: int

    @staticmethod
    def of(x: View, weight: View, *settings: Any) -> _Geometry:  # noqa: ANN401
        require_floats(x, weight)
        require(x.rank == weight.rank and 3 <= x.rank <= 5 and x.size and weight.size)
        values: list[Any] = [
            each_axis(s, x.rank - 2) if isinstance(s, list) else s for s in settings
        ]
        it = _Geometry(*values)
        require(min(*it.stride, *it.dilation, it.groups) > 0 and min(it.padding) >= 0)
        require(all(0 <= extra < stride for extra, stride in zip(it.output_padding, it.stride)))
        return it

    def result_shape(self, x: View, weight: View) -> Shape:
        wide, narrow = weight.shape[0], weight.shape[1] * self.groups
        inputs, outputs = (wide, narrow) if self.is_transposed else (narrow, wide)
        require(x.shape[1] == inputs and wide % self.groups == 0)
        sizes = []
        for axis, (n, stride) in enumerate(zip(x.shape[2:], self.stride)):
            lost = (weight.shape[axis + 2] - 1) * self.dilation[axis] - 2 * self.padding[axis]
            grown = (n - 1) * stride + lost + self.output_padding[axis]
            sizes.append(1 + (grown if self.is_transposed else (n - 1 - lost) // stride))
        require(min(sizes) > 0)
        return (x.shape[0], outputs, *sizes)

    def queue(self, plan: Plan, wanted: str, x: View, w: View, y: View) -> None:
        """A transposed convolution is a plain one with `x` and `y` exchanged."""
        if self.is_transposed:
            x, y, wanted = y, x, {"x": "y", "y": "x", "w": "w"}[wanted]
        # cuDNN has at least two axes of space.
        more = int(x.rank == 3)
        arrays = []
        for it in (plan.dense(x), plan.contiguous(w), plan.dense(y)):
            it = it.along(0, it.rank + more)
            arrays.append(Array(it.start, it.shape, tuple(max(s, 1) for s in it.strides)))
        window = self.stride + (1,) * more, self.padding + (0,) * more, self.dilation + (1,) * more
        a, b, c = arrays
        plan.calls.append(
            Convolution(plan.device, type_name(x), wanted, a, b, c, *window, self.groups)
        )


@plans("convolution")
def _forward(plan: Plan, x: View, weight: View, bias: View | None, *settings: object) -> View:
    geometry = _Geometry.of(x, weight, *settings)
    out = plan.empty(geometry.result_shape(x, weight), x.dtype, memory_format(x, weight))
    geometry.queue(plan, "y", x, weight, out)
    if bias:
        require(bias.shape == out.shape[1:2] and bias.dtype == x.dtype)
        plan.each("out = out + bias", x.dtype, out=out, bias=bias.along(1, x.rank))
    return out


@plans("convolution_backward")
def _backward(
    plan: Plan,
    g: View,
    x: View,
    weight: View,
    _: object,
    *settings: Any,  # noqa: ANN401
) -> tuple[View | None, ...]:
    geometry, wanted = _Geometry.of(x, weight, *settings[:-1]), settings[-1]
    require(g.shape == geometry.result_shape(x, weight) and g.dtype == x.dtype)
    g, of_x, of_weight, of_bias = plan.dense(g), None, None, None
    if wanted[0]:
        of_x = plan.empty(x.shape, x.dtype, memory_format(x, weight))
        geometry.queue(plan, "x", of_x, weight, g)
    if wanted[1]:
        of_weight = plan.empty(weight.shape, x.dtype)
        geometry.queue(plan, "w", x, of_weight, g)
    if wanted[2]:
        of_bias, axes = plan.empty(g.shape[1:2], x.dtype), [0, *range(2, g.rank)]
        plan.fold(of_bias.reshaped(*reduced(g.shape, axes)), axes, "g", g=g)
    return of_x, of_weight, of_bias
