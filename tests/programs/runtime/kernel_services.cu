// flags: -rdc=true
// What a kernel can ask of the runtime without waiting for it.
#include "checks.h"

struct Mixed { char letter; double number; };

__managed__ int ret[4] = {5, 6, 7, 8};
__device__ int* into_managed = &ret[2];

__global__ void take(char first, Mixed mixed, int* out) {
  atomicAdd(out, first + mixed.letter + int(mixed.number) + blockDim.y * gridDim.z);
}

__global__ void submit(int* values) {
  take<<<dim3(1, 1, 2), dim3(1, 3)>>>(1, Mixed{2, 3.0 + threadIdx.x}, values);
  if (threadIdx.x == 0) {
    append<<<1, 1, 0, cudaStreamTailLaunch>>>(values + 1, 2);
    append<<<1, 1>>>(values + 1, 1);
    EXPECT(cudaMemsetAsync(values + 2, 1, 2) == cudaSuccess);
    EXPECT(cudaMemcpyAsync(values + 3, values + 2, 4, cudaMemcpyDeviceToDevice) == cudaSuccess);
    EXPECT(cudaGetLastError() == cudaSuccess);
  }
}

__global__ void ask(int* answers) {
  size_t stack = 0;
  cudaGetDevice(answers);
  cudaGetDeviceCount(answers + 1);
  cudaDeviceGetAttribute(answers + 2, cudaDevAttrMultiProcessorCount, 0);
  cudaDeviceGetLimit(&stack, cudaLimitStackSize);
  EXPECT(stack == 2048);
  EXPECT(cudaDeviceGetAttribute(answers, cudaDeviceAttr(9999), 0) == cudaErrorInvalidValue);
  EXPECT(cudaGetErrorName(cudaErrorNotReady)[9] == 'N');
  EXPECT(cudaGetErrorString(cudaErrorNotReady)[0] == 'd');
  ret[1] += *into_managed + ret[threadIdx.x];
}

int main() {
  OK(cudaDeviceSetLimit(cudaLimitStackSize, 2048));
  int *values = managed<int>(4), *answers = managed<int>(3), multiprocessors, count;
  submit<<<1, 2>>>(values);
  ask<<<1, 1>>>(answers);
  OK(cudaDeviceSynchronize());
  EXPECT(values[0] == 6 * 12 + 6 * 13 && values[1] == 12 && values[3] == 0x101);
  OK(cudaGetDeviceCount(&count));
  OK(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, 0));
  EXPECT(answers[0] == 0 && answers[1] == count && answers[2] == multiprocessors);
  EXPECT(ret[1] == 18);
  return failures();
}
