// CPU tensors that stand for the device's during one call of a CPU kernel.
//
// Each storage gets one mirror, so the kernel sees the same overlaps and identities as the caller.
// Where memory is shared, a mirror is the device's memory under another label. Elsewhere it is a
// copy of the part that the arguments cover.
#pragma once

namespace anywarp {

class Mirrors {
public:
  // All tensors are added before `open`.
  void add(const Tensor& tensor, bool is_written) {
    TORCH_CHECK_NOT_IMPLEMENTED(tensor.layout() == c10::kStrided && !tensor.is_nested(),
                                "anywarp has no sparse or nested tensors on the device");
    if (Pair* known = find(tensor, &Pair::device)) {
      known->is_written |= is_written;
      return;
    }
    Area* area = find(tensor.storage(), &Area::device);
    if (!area)
      area = &areas_.emplace_back(Area{tensor.storage()});
    if (is_written)
      tensor.storage().mutable_data(); // Ends a copy-on-write.
    if (!memory_is_shared) {
      Span span(tensor);
      area->start = std::min(area->start, span.start / ALIGNMENT * ALIGNMENT);
      area->end = std::max(area->end, span.end);
    }
    pairs_.push_back({tensor, {}, is_written});
  }

  void open() {
    if (memory_is_shared)
      check(cudaStreamSynchronize(current_stream()));
    for (Area& area : areas_)
      area.host = memory_is_shared ? share(area) : download(area);
    for (Pair& pair : pairs_) {
      const Area& area = *find(pair.device.storage(), &Area::device);
      pair.host = tensor_on(area.host, pair.device, -int64_t(area.start));
    }
  }

  const Tensor& host(const Tensor& tensor) { return find(tensor, &Pair::device)->host; }

  // Gives the device's tensors what the kernel did to their mirrors.
  void close() {
    for (Pair& pair : pairs_) {
      if (pair.is_written)
        write_back(pair);
    }
  }

  // The device's tensor for one that the kernel returned.
  Tensor result(const Tensor& tensor) {
    if (!tensor.defined())
      return tensor;
    if (Pair* pair = find(tensor, &Pair::host))
      return pair->device;
    TORCH_CHECK_NOT_IMPLEMENTED(tensor.layout() == c10::kStrided && !tensor.is_nested() &&
                                    !tensor.is_quantized(),
                                "anywarp has no sparse, nested or quantized tensors on the device");
    const Storage& storage = tensor.storage();
    if (Area* area = find(storage, &Area::host))
      return tensor_on(area->device, tensor, area->start);
    if (is_in_pool(storage)) {
      storage.mutable_data_ptr().unsafe_set_device(cuda_device());
      storage.unsafeGetStorageImpl()->set_allocator(device_allocator);
      return tensor_on(storage, tensor);
    }
    Tensor copy = fresh_like(tensor, device_allocator);
    if (!tensor._is_zerotensor()) {
      copy_now(copy.mutable_data_ptr(), tensor.const_data_ptr(), Span(tensor).bytes());
    }
    return copy;
  }

private:
  static constexpr size_t ALIGNMENT = 64;

  struct Area {
    Storage device, host = {};
    // The mirrored bytes of `device`.
    size_t start = SIZE_MAX, end = 0;
  };

  struct Pair {
    Tensor device, host;
    bool is_written;
  };

  static bool is_in_pool(const Storage& storage) {
    return storage.data_ptr().get_deleter() == give_to_pool && storage.data();
  }

  static Storage share(Area& area) {
    area.start = 0;
    c10::DataPtr data(const_cast<void*>(area.device.data()), c10::kCPU);
    Storage host = make_storage(area.device.nbytes(), std::move(data), diverting_allocator);
    host.unsafeGetStorageImpl()->set_resizable(area.device.resizable());
    return host;
  }

  static Storage download(const Area& area) {
    c10::Allocator* allocator = DivertingAllocator::plain;
    size_t bytes = area.end - area.start;
    Storage host = make_storage(bytes, allocator->allocate(bytes), allocator);
    // An empty tensor may lie beyond the end of its storage.
    size_t end = area.device.data() ? std::min(area.end, area.device.nbytes()) : 0;
    if (end > area.start) {
      auto* from = static_cast<const char*>(area.device.data()) + area.start;
      copy_now(host.mutable_data(), from, end - area.start);
    }
    return host;
  }

  void write_back(Pair& pair) {
    const Tensor& host = pair.host;
    c10::TensorImpl& impl = *pair.device.unsafeGetTensorImpl();
    Area* area = find(host.storage(), &Area::host);
    if (!area) {
      // The kernel gave the tensor another storage.
      Tensor moved = result(tensor_on(host.storage(), host));
      impl.set_storage_keep_dtype(moved.storage());
      impl.set_sizes_and_strides(moved.sizes(), moved.strides(), moved.storage_offset());
      return;
    }
    if (Span span(host); !memory_is_shared && span.bytes() > 0) {
      grow(area->device, area->start + span.end);
      auto* to = static_cast<char*>(area->device.mutable_data()) + area->start + span.start;
      copy_now(to, host.const_data_ptr(), span.bytes());
    } else if (is_in_pool(area->host)) {
      // The kernel made the storage larger.
      c10::DataPtr data = area->host.set_data_ptr({area->host.mutable_data(), c10::kCPU});
      data.unsafe_set_device(area->device.device());
      area->device.set_data_ptr_noswap(std::move(data));
      area->device.set_nbytes(area->host.nbytes());
    }
    int64_t offset = host.storage_offset() + area->start / host.itemsize();
    if (impl.sizes() != host.sizes() || impl.strides() != host.strides() ||
        impl.storage_offset() != offset) {
      impl.set_sizes_and_strides(host.sizes(), host.strides(), offset);
    }
    if (impl.is_conj() != host.is_conj())
      impl._set_conj(host.is_conj());
    if (impl.is_neg() != host.is_neg())
      impl._set_neg(host.is_neg());
  }

  Pair* find(const Tensor& tensor, Tensor Pair::* side) {
    for (Pair& pair : pairs_) {
      if ((pair.*side).is_same(tensor))
        return &pair;
    }
    return nullptr;
  }

  Area* find(const Storage& storage, Storage Area::* side) {
    for (Area& area : areas_) {
      if ((area.*side).unsafeGetStorageImpl() == storage.unsafeGetStorageImpl())
        return &area;
    }
    return nullptr;
  }

  c10::SmallVector<Area, 6> areas_;
  c10::SmallVector<Pair, 6> pairs_;
};

} // namespace anywarp
