// Lets PyTorch's profiler time operators with events, and name them in `anywarp profile`.
#pragma once

#include <c10/util/ApproximateClock.h>
#include <nvtx3/nvToolsExt.h>
#include <torch/csrc/profiler/stubs/base.h>

namespace anywarp {

struct Profiler final : torch::profiler::impl::ProfilerStubs {
  using Event = std::shared_ptr<void>;

  void record(DeviceIndex* device, Event* event, int64_t* nanoseconds) const override {
    if (device)
      *device = c10::cuda::current_device();
    cudaEvent_t made;
    check(cudaEventCreate(&made));
    *event = std::shared_ptr<CUevent_st>(made, cudaEventDestroy);
    if (nanoseconds)
      *nanoseconds = c10::getTime();
    check(cudaEventRecord(made, current_stream()));
    // An operator that runs on the host would otherwise start before the event has its time.
    if (memory_is_shared)
      check(cudaEventSynchronize(made));
  }

  // In microseconds.
  float elapsed(const Event* start, const Event* end) const override {
    for (const Event* event : {start, end})
      Guard().synchronizeEvent(event->get());
    return 1000 * Guard().elapsedTime(start->get(), end->get(), -1);
  }

  void onEachDevice(std::function<void(int)> action) const override {
    for (DeviceIndex i = 0; i < c10::cuda::device_count(); i++) {
      c10::DeviceGuard guard(cuda_device(i));
      action(i);
    }
  }

  bool enabled() const override { return true; }
  void synchronize() const override { c10::cuda::device_synchronize(); }
  void mark(const char* name) const override { nvtxMarkA(name); }
  void rangePush(const char* name) const override { nvtxRangePushA(name); }
  void rangePop() const override { nvtxRangePop(); }
};

} // namespace anywarp
