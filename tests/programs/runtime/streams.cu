// devices: cpu interp vulkan
// flags: -lcuda
// The order of work in and between streams, and its progress when nobody waits.
#include <cuda.h>
#include <pthread.h>

#include "checks.h"

__global__ void relay(volatile int* flag, int awaited, int next) {
  while (*flag != awaited) {}
  *flag = next;
}
__global__ void increment(int* count) { ++*count; }
__global__ void count_once(int* count) { atomicAdd(count, 1); }

void work_starts_unasked() {
  volatile int* flag = managed<int>(1);
  cudaStream_t first = new_stream(), second = new_stream();
  relay<<<1, 1, 0, first>>>(flag, 2, 3);
  relay<<<1, 1, 0, second>>>(flag, 1, 2);
  FAILS(cudaErrorNotReady, cudaStreamQuery(first));
  FAILS(cudaErrorNotReady, cudaStreamQuery(0));
  *flag = 1;
  while (*flag != 3) {}
  // The thread that synchronises is inside the first kernel while the second has to start.
  relay<<<1, 1, 0, first>>>(flag, 4, 5);
  relay<<<1, 1, 0, second>>>(flag, 3, 4);
  OK(cudaStreamSynchronize(first));
  EXPECT(*flag == 5);
}

void the_legacy_stream_is_a_barrier() {
  int* order = managed<int>(1);
  cudaStream_t a = new_stream(), b = new_stream();
  append<<<1, 1, 0, a>>>(order, 1);
  append<<<1, 1>>>(order, 2);
  append<<<1, 1, 0, b>>>(order, 3);
  append<<<1, 1>>>(order, 4);
  append<<<1, 1, 0, cudaStreamPerThread>>>(order, 5);
  OK(cudaStreamDestroy(a));
  FAILS(cudaErrorInvalidResourceHandle, cudaStreamDestroy(a));
  OK(cudaStreamSynchronize(cudaStreamPerThread));
  EXPECT(*order == 12345);
}

void a_non_blocking_stream_holds_nothing_up() {
  int* flag = managed<int>(1);
  cudaStream_t held = new_stream(cudaStreamNonBlocking);
  OK(cuStreamWaitValue32(held, (CUdeviceptr)flag, 7, CU_STREAM_WAIT_VALUE_EQ));
  OK(cuStreamWriteValue32(held, (CUdeviceptr)flag, 8, 0));
  append<<<1, 1>>>(flag, 7);
  OK(cudaStreamSynchronize(0));
  OK(cudaStreamSynchronize(held));
  EXPECT(*flag == 8);
}

void pageable_memory_is_free_on_return() {
  int *device, *gate = managed<int>(1), value = 42;
  OK(cudaMalloc(&device, sizeof value));
  cudaStream_t stream = new_stream();
  relay<<<1, 1, 0, stream>>>(gate, 1, 0);
  OK(cudaMemcpyAsync(device, &value, sizeof value, cudaMemcpyHostToDevice, stream));
  value = 0;
  *(volatile int*)gate = 1;
  OK(cudaMemcpyAsync(&value, device, sizeof value, cudaMemcpyDeviceToHost, stream));
  EXPECT(value == 42);
}

const int ROUNDS = 3000;
int* shared_count;

// Bounces between two streams through events, and counts in the legacy stream too.
void* bounce(void*) {
  int* count = managed<int>(1);
  cudaStream_t streams[] = {new_stream(), new_stream(cudaStreamNonBlocking)};
  cudaEvent_t event = new_event();
  for (int round = 0; round < ROUNDS; round++) {
    cudaStream_t stream = streams[round % 2];
    OK(cudaStreamWaitEvent(stream, event));
    increment<<<1, 1, 0, stream>>>(count);
    OK(cudaEventRecord(event, stream));
    increment<<<1, 1>>>(shared_count);
    if (round % 97 == 0) {
      OK(cudaEventSynchronize(event));
      EXPECT(*count == round + 1);
    }
  }
  while (cudaEventQuery(event) == cudaErrorNotReady) {}
  EXPECT(*count == ROUNDS);
  return nullptr;
}

void threads_share_streams() {
  shared_count = managed<int>(1);
  pthread_t threads[4];
  for (pthread_t& thread : threads) pthread_create(&thread, nullptr, bounce, nullptr);
  for (pthread_t thread : threads) pthread_join(thread, nullptr);
  // More than a stream holds at once.
  for (int i = 0; i < 40000; i++) increment<<<1, 1>>>(shared_count);
  EXPECT(fetch(shared_count) == 4 * ROUNDS + 40000);
}

void callbacks_may_not_call_cuda() {
  cudaError_t status = cudaSuccess;
  OK(cudaLaunchHostFunc(0, [](void* out) { *(cudaError_t*)out = cudaFree(nullptr); }, &status));
  OK(cudaDeviceSynchronize());
  EXPECT(status == cudaErrorNotPermitted);
  cudaGetLastError();
}

void many_destroyed_streams_may_wait_for_the_host() {
  static volatile bool is_open;
  int* count = managed<int>(1);
  cudaStream_t gate = new_stream();
  cudaEvent_t opened = new_event();
  OK(cudaLaunchHostFunc(gate, [](void*) { while (!is_open) sched_yield(); }, nullptr));
  OK(cudaEventRecord(opened, gate));
  for (int i = 0; i < 300; i++) {
    cudaStream_t stream = new_stream();
    OK(cudaStreamWaitEvent(stream, opened));
    count_once<<<1, 1, 0, stream>>>(count);
    OK(cudaStreamDestroy(stream));
  }
  is_open = true;
  OK(cudaDeviceSynchronize());
  EXPECT(*count == 300);
}

int main() {
  work_starts_unasked();
  the_legacy_stream_is_a_barrier();
  a_non_blocking_stream_holds_nothing_up();
  pageable_memory_is_free_on_return();
  threads_share_streams();
  callbacks_may_not_call_cuda();
  many_destroyed_streams_may_wait_for_the_host();
  return failures();
}
