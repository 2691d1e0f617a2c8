// The functions of c10::cuda and at::cuda for devices, streams and errors, which extensions call
// too. A stream's id is its handle.
#pragma once

#include <ATen/cuda/CUDAContextLight.h>
#include <c10/cuda/CUDAFunctions.h>
#include <c10/cuda/CUDAStream.h>

#include <array>
#include <map>
#include <mutex>

namespace anywarp {

using c10::DeviceIndex;
using c10::cuda::CUDAStream;

constexpr int MAX_DEVICES = C10_COMPILE_TIME_MAX_GPUS;
// PyTorch never destroys a stream. It hands out the members of a pool in turn.
constexpr size_t STREAMS_IN_POOL = 32;

thread_local std::array<cudaStream_t, MAX_DEVICES> current_streams;

void check(cudaError_t error) {
  if (error == cudaSuccess)
    return;
  cudaGetLastError();
  throw c10::AcceleratorError({__func__, __FILE__, __LINE__}, error,
                              std::string("CUDA error: ") + cudaGetErrorString(error));
}

DeviceIndex or_current(DeviceIndex device) {
  if (device < 0)
    return c10::cuda::current_device();
  if (device >= c10::cuda::device_count())
    check(cudaErrorInvalidDevice);
  return device;
}

c10::Device cuda_device(DeviceIndex device = -1) { return {c10::kCUDA, or_current(device)}; }

cudaStream_t current_stream(DeviceIndex device = -1) { return current_streams[or_current(device)]; }

// Copies in the order of the current stream, and waits.
void copy_now(void* to, const void* from, size_t bytes) {
  if (bytes == 0)
    return;
  check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, current_stream()));
  check(cudaStreamSynchronize(current_stream()));
}

} // namespace anywarp

namespace c10::cuda {

using anywarp::check;

#ifdef HAS_ERROR_LOG
CUDAErrorLogCapture::CUDAErrorLogCapture() noexcept = default;
std::string CUDAErrorLogCapture::get_error_log_suffix() noexcept { return {}; }

void c10_cuda_check_implementation(int32_t error, const char*, const char*, uint32_t, bool,
                                   CUDAErrorLogCapture*) {
  check(cudaError_t(error));
}
#else
void c10_cuda_check_implementation(int32_t error, const char*, const char*, uint32_t, bool) {
  check(cudaError_t(error));
}
#endif

const char* get_cuda_check_suffix() noexcept { return ""; }

DeviceIndex device_count() noexcept {
  static const int count = [] {
    int count = 0;
    if (cudaGetDeviceCount(&count) != cudaSuccess)
      cudaGetLastError();
    return std::min(count, anywarp::MAX_DEVICES);
  }();
  return count;
}

DeviceIndex device_count_ensure_non_zero() {
  TORCH_CHECK(device_count() > 0, "No CUDA GPUs are available");
  return device_count();
}

cudaError_t GetDeviceCount(int* count) { return cudaGetDeviceCount(count); }

cudaError_t GetDevice(DeviceIndex* device) {
  int index = 0;
  cudaError_t error = cudaGetDevice(&index);
  *device = index;
  return error;
}

cudaError_t SetDevice(DeviceIndex device, bool force) {
  return !force && device == current_device() ? cudaSuccess : cudaSetDevice(device);
}

cudaError_t MaybeSetDevice(DeviceIndex device) { return SetDevice(device); }

DeviceIndex current_device() {
  DeviceIndex device = 0;
  if (device_count() != 1)
    check(GetDevice(&device));
  return device;
}

void set_device(DeviceIndex device, bool force) { check(SetDevice(device, force)); }

DeviceIndex ExchangeDevice(DeviceIndex device) {
  DeviceIndex previous = current_device();
  if (device != previous)
    check(cudaSetDevice(device));
  return previous;
}

DeviceIndex MaybeExchangeDevice(DeviceIndex device) { return ExchangeDevice(device); }
void device_synchronize() { check(cudaDeviceSynchronize()); }
void warn_or_error_on_sync() { TORCH_WARN("called a synchronizing CUDA operation"); }

cudaStream_t CUDAStream::stream() const { return reinterpret_cast<cudaStream_t>(id()); }

#ifdef HAS_STREAM_METHODS
bool CUDAStream::query() const {
  DeviceGuard guard(device());
  cudaError_t state = cudaStreamQuery(stream());
  if (state != cudaErrorNotReady)
    check(state);
  return state == cudaSuccess;
}

void CUDAStream::synchronize() const {
  DeviceGuard guard(device());
  check(cudaStreamSynchronize(stream()));
}
#endif

CUDAStream getStreamFromExternal(cudaStream_t stream, DeviceIndex device) {
  return CUDAStream(
      Stream(Stream::UNSAFE, anywarp::cuda_device(device), reinterpret_cast<StreamId>(stream)));
}

CUDAStream getDefaultCUDAStream(DeviceIndex device) {
  return getStreamFromExternal(nullptr, device);
}

CUDAStream getCurrentCUDAStream(DeviceIndex device) {
  return getStreamFromExternal(anywarp::current_stream(device), device);
}

void setCurrentCUDAStream(CUDAStream stream) {
  anywarp::current_streams[anywarp::or_current(stream.device_index())] = stream;
}

CUDAStream getStreamFromPool(int priority, DeviceIndex device) {
  struct Streams {
    std::array<cudaStream_t, anywarp::STREAMS_IN_POOL> members{};
    size_t taken = 0;
  };
  static std::mutex mutex;
  static std::map<std::pair<DeviceIndex, int>, Streams> pools;

  device = anywarp::or_current(device);
  priority = std::clamp(priority, 1 - max_compile_time_stream_priorities, 0);
  DeviceGuard guard(anywarp::cuda_device(device));
  std::lock_guard lock(mutex);
  Streams& pool = pools[{device, priority}];
  cudaStream_t& stream = pool.members[pool.taken++ % pool.members.size()];
  if (!stream)
    check(cudaStreamCreateWithPriority(&stream, cudaStreamNonBlocking, priority));
  return getStreamFromExternal(stream, device);
}

CUDAStream getStreamFromPool(bool is_urgent, DeviceIndex device) {
  return getStreamFromPool(is_urgent ? -1 : 0, device);
}

std::ostream& operator<<(std::ostream& out, const CUDAStream& stream) {
  return out << stream.unwrap();
}

} // namespace c10::cuda

namespace at::cuda {

cudaDeviceProp* getDeviceProperties(DeviceIndex device) {
  static std::vector<cudaDeviceProp> all = [] {
    std::vector<cudaDeviceProp> all(c10::cuda::device_count());
    for (size_t i = 0; i < all.size(); i++)
      anywarp::check(cudaGetDeviceProperties(&all[i], i));
    return all;
  }();
  return &all.at(anywarp::or_current(device));
}

cudaDeviceProp* getCurrentDeviceProperties() { return getDeviceProperties(-1); }
int warp_size() { return getCurrentDeviceProperties()->warpSize; }

bool canDeviceAccessPeer(DeviceIndex device, DeviceIndex peer) {
  int can = 0;
  anywarp::check(cudaDeviceCanAccessPeer(&can, device, peer));
  return can;
}

#ifdef HAS_BLAS_SETUP
cublasHandle_t getCurrentCUDABlasHandle(bool) {
#else
cublasHandle_t getCurrentCUDABlasHandle() {
#endif
  thread_local std::array<cublasHandle_t, anywarp::MAX_DEVICES> handles;
  cublasHandle_t& handle = handles[c10::cuda::current_device()];
  TORCH_CHECK(handle || cublasCreate(&handle) == CUBLAS_STATUS_SUCCESS, "cuBLAS did not start");
  cublasSetStream(handle, anywarp::current_stream());
  return handle;
}

cublasLtHandle_t getCurrentCUDABlasLtHandle() {
  thread_local cublasLtHandle_t handle;
  TORCH_CHECK(handle || cublasLtCreate(&handle) == CUBLAS_STATUS_SUCCESS, "cuBLASLt did not start");
  return handle;
}

} // namespace at::cuda
