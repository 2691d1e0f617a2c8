// What the Python half calls.
#pragma once

#include <pthread.h>

namespace anywarp {

bool is_host(const cudaDeviceProp& device) {
  std::string_view name = device.name;
  return name.starts_with("anywarp CPU") || name.starts_with("anywarp interpreter");
}

// Gives whether all devices are the host's processor.
bool start(bool is_checked) {
  bool are_hosts = true;
  for (DeviceIndex i = 0, count = c10::cuda::device_count_ensure_non_zero(); i < count; i++) {
    are_hosts &= is_host(*at::cuda::getDeviceProperties(i));
  }
  // The checker forbids the host to touch device memory, and must see every write.
  memory_is_shared = are_hosts && !is_checked;
  pool.is_caching = !is_checked;
  if (memory_is_shared)
    c10::SetCPUAllocator(diverting_allocator, UINT8_MAX);
  pthread_atfork([] { pool.lock(); }, [] { pool.unlock(); }, [] { pool.unlock(); });
  register_operators(are_hosts);
  Hooks::has_started = true;
  return are_hosts;
}

void define_operators() {
  auto& slot = *new torch::Library(torch::Library::DEF, "anywarp_slot", {}, __FILE__, __LINE__);
  slot.def("start(bool is_checked) -> bool", start);
  slot.def("fallbacks() -> str", [] { return tally.text(); });
  slot.def("default_generator(int device) -> Generator?",
           [](int64_t device) -> optional<at::Generator> { return default_generator(device); });
  slot.def("resize_storage(Storage storage, int bytes) -> ()",
           [](Storage storage, int64_t bytes) { resize_storage(storage, bytes); });
  slot.def("blas_handle() -> int", [] { return int64_t(at::cuda::getCurrentCUDABlasHandle()); });
}

} // namespace anywarp

extern "C" {
// Gives why that failed, or null. An exception in a static constructor would end the process.
const char* anywarp_torch_fill_slot() try {
  anywarp::define_operators();
  anywarp::register_hooks();
  torch::profiler::impl::registerCUDAMethods(new anywarp::Profiler);
  return nullptr;
} catch (const c10::Error& error) {
  return strdup(error.what_without_backtrace());
}

// The rest are called at each launch, or before CUDA has started, so they bypass the dispatcher.
int anywarp_torch_device_count() { return c10::cuda::device_count(); }

void* anywarp_torch_current_stream(int device) {
  return anywarp::current_streams[unsigned(device) % anywarp::MAX_DEVICES];
}

int anywarp_torch_rangePushA(const char* text) { return nvtxRangePushA(text); }
int anywarp_torch_rangePop() { return nvtxRangePop(); }
int anywarp_torch_rangeStartA(const char* text) { return nvtxRangeStartA(text); }
void anywarp_torch_rangeEnd(int range) { nvtxRangeEnd(range); }
void anywarp_torch_markA(const char* text) { nvtxMarkA(text); }
}
