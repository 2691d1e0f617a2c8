"""The constructors that PyTorch's CPU build refuses for CUDA, made again from tensors."""
# mypy: disable-error-code="import-not-found"

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import torch

Value = Any

_TENSOR_TYPES = (
    "Double",
    "Float",
    "Half",
    "BFloat16",
    "Long",
    "Int",
    "Short",
    "Char",
    "Byte",
    "Bool",
)


class _TensorType(type):
    """Stands for a type such as `torch.cuda.FloatTensor`."""

    original: Value

    def __call__(cls, *arguments: object, device: object = "cuda") -> Value:
        return torch.empty(0, dtype=cls.original.dtype, device=device).new(*arguments)

    def __instancecheck__(cls, value: object) -> bool:
        return isinstance(value, cls.original)

    def __getattr__(cls, name: str) -> Value:
        return getattr(cls.original, name)


class _DefaultType:
    """Turns a default type of tensor into a default `dtype` and device."""

    def __init__(self, plain: Callable[[type], None]) -> None:
        self.plain = plain
        self.is_cuda = False

    def __call__(self, kind: type) -> None:
        if isinstance(kind, _TensorType):
            torch.set_default_dtype(kind.dtype)
            torch.set_default_device("cuda")
        else:
            self.plain(kind)
            if self.is_cuda:
                torch.set_default_device(None)
        self.is_cuda = isinstance(kind, _TensorType)


def install() -> None:
    for name in (f"{it}Tensor" for it in _TENSOR_TYPES):
        # `Tensor.type` goes by the name.
        kind = _TensorType(f"torch.cuda.{name}", (), {"original": getattr(torch.cuda, name)})
        setattr(torch.cuda, name, kind)
    torch._C._set_default_tensor_type = _DefaultType(torch._C._set_default_tensor_type)
    torch.UntypedStorage.__new__ = staticmethod(_new_storage)
    torch.UntypedStorage.resize_ = _resize_storage


def _new_storage(kind: type, *arguments: Value, **keywords: Value) -> Value:
    device = keywords.get("device")
    if device is None or torch.device(device).type != "cuda":
        return torch._C.StorageBase.__new__(kind, *arguments, **keywords)
    content = arguments[0] if arguments else 0
    make = torch.empty if isinstance(content, int) else torch.tensor
    return make(content, dtype=torch.uint8, device=device).untyped_storage()


def _resize_storage(storage: Value, size: int) -> Value:
    if storage.device.type != "cuda":
        return torch._C.StorageBase.resize_(storage, size)
    torch.ops.anywarp_slot.resize_storage(storage, size)
    return storage
