// devices: cpu interp vulkan
// flags: --default-stream per-thread
// One thread's default stream waits for another's, which a shared stream would never allow.
#include <pthread.h>

#include "checks.h"

__global__ void await(volatile int* flag) { while (!*flag) {} }

int main() {
  int* flag = managed<int>(1);
  await<<<1, 1>>>(flag);
  pthread_t thread;
  pthread_create(&thread, nullptr, [](void* flag) -> void* {
    OK(cudaMemset(flag, 1, 1));
    return nullptr;
  }, flag);
  OK(cudaStreamSynchronize(0));
  pthread_join(thread, nullptr);
  EXPECT(*flag == 1);
  return failures();
}
