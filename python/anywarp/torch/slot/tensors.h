// Making, growing and measuring tensors, with no operator involved.
#pragma once

#include <ATen/EmptyTensor.h>
#include <ATen/core/Tensor.h>

namespace anywarp {

using at::Tensor;
using c10::DispatchKey;
using c10::DispatchKeySet;
using c10::IntArrayRef;
using c10::Storage;

// Whether the host may touch device memory. It is set once, when CUDA starts.
bool memory_is_shared = false;

Storage make_storage(size_t bytes, c10::DataPtr data, c10::Allocator* allocator) {
  return {Storage::use_byte_size_t(), bytes, std::move(data), allocator, /*resizable=*/true};
}

// A tensor on `storage` that is otherwise like `model`, and starts `shift` bytes later in it.
Tensor tensor_on(Storage storage, const Tensor& model, int64_t shift = 0) {
  DispatchKeySet keys(storage.device().is_cuda() ? DispatchKey::CUDA : DispatchKey::CPU);
  if (model._is_zerotensor())
    keys = keys.add(DispatchKey::ZeroTensor);
  auto impl = c10::make_intrusive<c10::TensorImpl>(std::move(storage), keys, model.dtype());
  int64_t offset = model.storage_offset() + shift / model.element_size();
  impl->set_sizes_and_strides(model.sizes(), model.strides(), offset);
  if (model.is_conj())
    impl->_set_conj(true);
  if (model.is_neg())
    impl->_set_neg(true);
  return Tensor(std::move(impl));
}

// The bytes of a storage from a tensor's first element to its last.
struct Span {
  size_t start, end;

  explicit Span(const Tensor& tensor)
      : start(tensor.storage_offset() * tensor.itemsize()),
        end(start + at::detail::computeStorageNbytes(tensor.sizes(), tensor.strides(),
                                                     tensor.itemsize())) {}

  size_t bytes() const { return end - start; }
};

void resize_storage(const Storage& storage, size_t bytes) {
  TORCH_CHECK(storage.resizable(), "Trying to resize storage that is not resizable");
  c10::DeviceGuard guard(storage.device());
  c10::DataPtr data = device_allocator->allocate(bytes);
  copy_now(data.get(), storage.data(), std::min(bytes, storage.nbytes()));
  storage.set_data_ptr_noswap(std::move(data));
  storage.set_nbytes(bytes);
}

void grow(const Storage& storage, size_t bytes) {
  if (bytes > storage.nbytes())
    resize_storage(storage, bytes);
}

// A tensor in new memory of the current device, or of the host, with the layout of `model`.
Tensor fresh_like(const Tensor& model, c10::Allocator* allocator) {
  Span span(model);
  Storage storage = make_storage(span.bytes(), allocator->allocate(span.bytes()), allocator);
  return tensor_on(std::move(storage), model, -int64_t(span.start));
}

} // namespace anywarp
