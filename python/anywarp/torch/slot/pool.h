// A cache of device memory. A freed block waits, whole, for the next request of its size class on
// its stream, whose order makes the reuse safe.
#pragma once

#include <c10/core/CachingDeviceAllocator.h>

#include <bit>
#include <unordered_map>

namespace anywarp {

class Pool {
public:
  using Stats = c10::CachingDeviceAllocator::DeviceStats;

  // Off, each tensor is an allocation of its exact size, whose bounds the checker then knows.
  bool is_caching = true;

  // A forked child frees memory too, and must not inherit a held lock.
  void lock() { mutex_.lock(); }
  void unlock() { mutex_.unlock(); }

  void* take(size_t bytes, DeviceIndex device, cudaStream_t stream) {
    Block block{{device, stream, is_caching ? size_class(bytes) : bytes}, bytes, {}};
    std::lock_guard lock(mutex_);
    void* address;
    if (auto found = idle_.find(block.kind); found != idle_.end() && !found->second.empty()) {
      address = found->second.back();
      found->second.pop_back();
    } else {
      address = reserve(block.kind);
    }
    count(block, &c10::CachingAllocator::Stat::increase);
    used_.emplace(address, std::move(block));
    return address;
  }

  // Gives false for an address that is not the pool's.
  bool give(void* address) {
    std::unique_lock lock(mutex_);
    auto entry = used_.extract(address);
    if (entry.empty())
      return false;
    const Block& block = entry.mapped();
    if (!block.other_streams.empty()) {
      lock.unlock();
      for (cudaStream_t stream : block.other_streams)
        cudaStreamSynchronize(stream);
      lock.lock();
    }
    count(block, &c10::CachingAllocator::Stat::decrease);
    if (is_caching) {
      idle_[block.kind].push_back(address);
    } else {
      release(address, block.kind);
    }
    return true;
  }

  void record_stream(void* address, cudaStream_t stream) {
    std::lock_guard lock(mutex_);
    auto found = used_.find(address);
    if (found == used_.end() || found->second.kind.stream == stream)
      return;
    auto& streams = found->second.other_streams;
    if (std::ranges::find(streams, stream) == streams.end())
      streams.push_back(stream);
  }

  void empty() {
    std::lock_guard lock(mutex_);
    release_idle();
  }

  Stats stats(DeviceIndex device) {
    std::lock_guard lock(mutex_);
    return stats_[device];
  }

  void reset(DeviceIndex device, void (c10::CachingAllocator::Stat::*how)()) {
    std::lock_guard lock(mutex_);
    Stats& it = stats_[device];
    for (auto* counters : {&it.allocation, &it.active, &it.segment, &it.allocated_bytes,
                           &it.active_bytes, &it.requested_bytes, &it.reserved_bytes}) {
      for (auto& counter : *counters)
        (counter.*how)();
    }
  }

private:
  struct Kind {
    DeviceIndex device;
    cudaStream_t stream;
    size_t bytes;
    auto operator<=>(const Kind&) const = default;
  };

  struct Block {
    Kind kind;
    size_t requested;
    std::vector<cudaStream_t> other_streams;
  };

  static constexpr size_t GRAIN = 512;
  static constexpr int64_t IDLE_ALLOWANCE = 256 << 20;

  static size_t round_up(size_t bytes, size_t step) { return (bytes + step - 1) / step * step; }

  // Sixteen classes for each power of two.
  static size_t size_class(size_t bytes) {
    return round_up(bytes, std::max(GRAIN, std::bit_floor(bytes) / 16));
  }

  void* reserve(const Kind& kind) {
    Stats& stats = stats_[kind.device];
    // Blocks are never split, so sizes that keep changing would otherwise fill the machine.
    const auto& allocated = stats.allocated_bytes[0];
    if (stats.reserved_bytes[0].current > 2 * allocated.peak + IDLE_ALLOWANCE)
      release_idle();

    c10::DeviceGuard guard(cuda_device(kind.device));
    void* address = nullptr;
    cudaError_t error = cudaMalloc(&address, kind.bytes);
    if (error == cudaErrorMemoryAllocation) {
      cudaGetLastError();
      stats.num_alloc_retries++;
      release_idle();
      error = cudaMalloc(&address, kind.bytes);
    }
    if (error == cudaErrorMemoryAllocation) {
      using c10::CachingAllocator::format_size;
      cudaGetLastError();
      stats.num_ooms++;
      TORCH_CHECK_WITH(OutOfMemoryError, false, "CUDA out of memory. Tried to allocate ",
                       format_size(kind.bytes), " on GPU ", int(kind.device),
                       ", where PyTorch has allocated ", format_size(allocated.current), ".");
    }
    check(error);
    stats.num_device_alloc++;
    stats.segment[0].increase(1);
    stats.reserved_bytes[0].increase(kind.bytes);
    return address;
  }

  void release(void* address, const Kind& kind) {
    cudaFree(address);
    Stats& stats = stats_[kind.device];
    stats.num_device_free++;
    stats.segment[0].decrease(1);
    stats.reserved_bytes[0].decrease(kind.bytes);
  }

  void release_idle() {
    for (const auto& [kind, addresses] : idle_) {
      for (void* address : addresses)
        release(address, kind);
    }
    idle_.clear();
  }

  void count(const Block& block, void (c10::CachingAllocator::Stat::*change)(size_t)) {
    Stats& stats = stats_[block.kind.device];
    (stats.allocation[0].*change)(1);
    (stats.active[0].*change)(1);
    (stats.requested_bytes[0].*change)(block.requested);
    (stats.allocated_bytes[0].*change)(round_up(block.requested, GRAIN));
    (stats.active_bytes[0].*change)(round_up(block.requested, GRAIN));
  }

  std::mutex mutex_;
  std::map<Kind, std::vector<void*>> idle_;
  std::unordered_map<void*, Block> used_;
  std::map<DeviceIndex, Stats> stats_;
};

// Never destroyed: tensors outlive static objects.
Pool& pool = *new Pool;

void give_to_pool(void* address) { pool.give(address); }

} // namespace anywarp
