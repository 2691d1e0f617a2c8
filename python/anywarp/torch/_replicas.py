"""The moves between devices that `nn.DataParallel` asks of `torch._C`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

Tensor = Any


def scatter(
    tensor: Tensor, devices: Sequence[int], sizes: Sequence[int] | None, dim: int, streams: object
) -> list[Tensor]:
    parts = tensor.split(sizes, dim) if sizes else tensor.chunk(len(devices), dim)
    return [part.cuda(devices[i]) for i, part in enumerate(parts)]


def gather(tensors: Sequence[Tensor], dim: int, destination: int | None) -> Tensor:
    import torch  # type: ignore[import-not-found, unused-ignore]

    return torch.cat(
        [it.cpu() if destination == -1 else it.cuda(destination) for it in tensors], dim
    )


def broadcast(tensor: Tensor, devices: Sequence[int]) -> list[Tensor]:
    return [tensor.cuda(device) for device in devices]


def broadcast_coalesced(
    tensors: Sequence[Tensor], devices: Sequence[int], buffer_bytes: int
) -> list[list[Tensor]]:
    return [[tensor.cuda(device) for tensor in tensors] for device in devices]
