// The operators that manage memory, and the registration of all.
#pragma once

#include <ATen/MemoryOverlap.h>
#include <ATen/ops/_copy_from_ops.h>
#include <torch/library.h>

namespace anywarp {

using std::optional;

Tensor empty(IntArrayRef sizes, optional<c10::ScalarType> type, optional<c10::Layout>,
             optional<Device> device, optional<bool> is_pinned,
             optional<c10::MemoryFormat> format) {
  TORCH_CHECK(!is_pinned.value_or(false), "Only dense CPU tensors can be pinned");
  c10::DeviceGuard guard(cuda_device(device ? device->index() : -1));
  return at::detail::empty_generic(sizes, device_allocator, DispatchKeySet(DispatchKey::CUDA),
                                   c10::dtype_or_default(type), format);
}

Tensor empty_strided(IntArrayRef sizes, IntArrayRef strides, optional<c10::ScalarType> type,
                     optional<c10::Layout>, optional<Device> device, optional<bool> is_pinned) {
  TORCH_CHECK(!is_pinned.value_or(false), "Only dense CPU tensors can be pinned");
  c10::DeviceGuard guard(cuda_device(device ? device->index() : -1));
  return at::detail::empty_strided_generic(sizes, strides, device_allocator,
                                           DispatchKeySet(DispatchKey::CUDA),
                                           c10::dtype_or_default(type));
}

// For CPU kernels that touch no element, and so serve any device.
void as_it_is(const OperatorHandle& op, Stack* stack) {
  op.redispatchBoxed(DispatchKeySet(DispatchKey::CPU), stack);
}

// `resize_(self, sizes, format)`, whose CPU kernel then finds nothing to move.
void resize(const OperatorHandle& op, Stack* stack) {
  auto values = torch::jit::last(stack, 3);
  const Tensor& self = values[0].toTensor();
  auto sizes = values[1].toDimVector();
  at::detail::check_size_nonnegative(sizes);
  if (c10::multiply_integers(sizes) > 0) {
    grow(self.storage(),
         at::detail::computeStorageNbytesContiguous(sizes, self.itemsize(), self.storage_offset()));
  }
  as_it_is(op, stack);
}

// `set_(self, storage, offset, sizes, strides)`, likewise.
void set_storage(const OperatorHandle& op, Stack* stack) {
  auto values = torch::jit::last(stack, 5);
  size_t item = values[0].toTensor().itemsize(), offset = values[2].toInt();
  auto sizes = values[3].toDimVector(), strides = values[4].toDimVector();
  if (Storage storage = values[1].toStorage();
      storage.device().is_cuda() && c10::multiply_integers(sizes) > 0) {
    grow(storage, strides.empty() ? at::detail::computeStorageNbytesContiguous(sizes, item, offset)
                                  : at::detail::computeStorageNbytes(sizes, strides, item, offset));
  }
  as_it_is(op, stack);
}

void set_empty(const OperatorHandle&, Stack* stack) {
  const Tensor& self = stack->back().toTensor();
  self.set_(make_storage(0, {nullptr, self.device()}, device_allocator), 0, {0}, {});
}

void record_stream(const OperatorHandle&, Stack* stack) {
  Stream stream = torch::jit::pop(stack).toStream();
  Guard().recordDataPtrOnStream(torch::jit::pop(stack).toTensor().storage().data_ptr(), stream);
}

void copy_on_cpu(const Tensor& to, const Tensor& from) {
  Mirrors mirrors;
  if (to.is_cuda())
    mirrors.add(to, true);
  if (from.is_cuda())
    mirrors.add(from, false);
  mirrors.open();
  {
    OnCpu on_cpu;
    (to.is_cuda() ? mirrors.host(to) : to).copy_(from.is_cuda() ? mirrors.host(from) : from);
  }
  mirrors.close();
}

// A copy within a device that is no copy of bytes. A GPU's operators replace this.
Tensor copy_from(const Tensor& from, const Tensor& to, bool) {
  copy_on_cpu(to, from);
  tally.add("aten::copy_");
  return to;
}

bool is_copy_of_bytes(const Tensor& to, const Tensor& from) {
  return to.dtype() == from.dtype() && to.sizes() == from.sizes() &&
         to.is_conj() == from.is_conj() && to.is_neg() == from.is_neg() &&
         ((to.is_contiguous() && from.is_contiguous()) ||
          (to.strides() == from.strides() && to.is_non_overlapping_and_dense()));
}

Tensor& copy(Tensor& to, const Tensor& from, bool) {
  TORCH_CHECK_NOT_IMPLEMENTED(!from.is_meta(), "Cannot copy out of meta tensor; no data!");
  TORCH_CHECK(!to._is_zerotensor(), "ZeroTensors are immutable");
  if (from._is_zerotensor())
    return to.zero_();
  if (to.is_same(from))
    return to;
  c10::DeviceGuard guard(to.is_cuda() ? to.device() : from.device());
  if (from.is_cuda() && from.device() != guard.current_device()) {
    c10::cuda::getCurrentCUDAStream(from.device().index()).synchronize();
  }

  if (memory_is_shared) {
    copy_on_cpu(to, from);
  } else if (is_copy_of_bytes(to, from)) {
    at::assert_no_partial_overlap(to, from);
    if (to.numel() == 0)
      return to;
    check(cudaMemcpyAsync(to.mutable_data_ptr(), from.const_data_ptr(), to.nbytes(),
                          cudaMemcpyDefault, current_stream()));
    if (to.device() != from.device())
      check(cudaStreamSynchronize(current_stream()));
  } else if (to.device() == from.device()) {
    // The dispatcher would resolve these flags by a copy, which leads back here.
    bool is_lazy = to.is_conj() || to.is_neg() || from.is_conj() || from.is_neg();
    (is_lazy ? copy_from : at::_ops::_copy_from::call)(from, to, false);
  } else if (to.is_cpu()) {
    copy_on_cpu(to, from);
  } else if (from.is_cpu() && to.is_non_overlapping_and_dense()) {
    copy(to, fresh_like(to, DivertingAllocator::plain).copy_(from), false);
  } else {
    Tensor moved = fresh_like(from, device_allocator);
    copy_now(moved.mutable_data_ptr(), from.const_data_ptr(), Span(from).bytes());
    copy(to, moved, false);
  }
  return to;
}

template <void (*kernel)(const OperatorHandle&, Stack*)> torch::CppFunction boxed() {
  return torch::CppFunction::makeFromBoxedFunction<kernel>();
}

// Registrations last as long as their library, which is never destroyed.
torch::Library& library(const char* space, optional<DispatchKey> key) {
  return *new torch::Library(torch::Library::IMPL, space, key, __FILE__, __LINE__);
}

// Sends operators to the fallback that would otherwise be composed of others. A convolution is
// always among them, as its parts are a GPU's. On the host's processor, all that have a CPU kernel
// are, since the whole is faster than the parts.
void register_whole_operators(torch::Library& aten, bool is_host) {
  for (const char* name : {"convolution", "_convolution", "convolution_backward"}) {
    aten.impl(name, boxed<fall_back>());
  }
  if (!is_host)
    return;
  auto& dispatcher = c10::Dispatcher::singleton();
  for (const c10::OperatorName& name : dispatcher.getAllOpNames()) {
    OperatorHandle op = *dispatcher.findOp(name);
    auto has = [&](DispatchKey key) { return op.hasKernelForDispatchKey(key); };
    if (name.name.starts_with("aten::") && has(DispatchKey::CPU) && !has(DispatchKey::CUDA) &&
        (has(DispatchKey::CompositeExplicitAutograd) ||
         has(DispatchKey::CompositeExplicitAutogradNonFunctional))) {
      aten.impl(c10::toString(name).c_str(), boxed<fall_back>());
    }
  }
  for (DispatchKey key : {DispatchKey::AutogradCUDA, DispatchKey::CUDA}) {
    library("aten", key).impl("scaled_dot_product_attention", attention);
  }
}

void refuse_collective(const OperatorHandle& op, Stack*) {
  TORCH_CHECK_NOT_IMPLEMENTED(false,
                              "anywarp does not implement torch.distributed for CUDA tensors (",
                              op.operator_name(), ")");
}

// The CPU build has kernels for these, which call a missing part of Gloo through a null pointer.
void refuse_collectives() {
  struct Quiet : c10::WarningHandler {
    void process(const c10::Warning&) override {}
  } quiet;
  c10::WarningUtils::WarningHandlerGuard replacing_is_meant(&quiet);
  torch::Library& collectives = library("c10d", DispatchKey::CUDA);
  for (const c10::OperatorName& name : c10::Dispatcher::singleton().getAllOpNames()) {
    if (name.name.starts_with("c10d::") && !name.name.ends_with("barrier")) {
      collectives.impl(c10::toString(name).c_str(), boxed<refuse_collective>());
    }
  }
}

void register_operators(bool is_host) {
  torch::Library& aten = library("aten", DispatchKey::CUDA);
  aten.impl("empty.memory_format", empty);
  aten.impl("empty_strided", empty_strided);
  aten.impl("copy_", copy);
  aten.impl("_copy_from", copy_from);
  aten.impl("resize_", boxed<resize>());
  aten.impl("set_", boxed<set_empty>());
  aten.impl("set_.source_Storage_storage_offset", boxed<set_storage>());
  aten.impl("record_stream", boxed<record_stream>());
  for (const char* name :
       {"view", "as_strided", "_reshape_alias", "unfold", "view_as_real", "view_as_complex",
        "is_set_to", "set_.source_Tensor", "set_.source_Storage"}) {
    aten.impl(name, boxed<as_it_is>());
  }
  register_whole_operators(aten, is_host);
  refuse_collectives();
  library("_", DispatchKey::CUDA).fallback(boxed<fall_back>());
  // No tensor has this key. Python names it to reach the fallback past a GPU's kernel.
  library("_", DispatchKey::TESTING_ONLY_GenericWrapper).fallback(boxed<fall_back>());
}

} // namespace anywarp
