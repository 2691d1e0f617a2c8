// devices: cpu interp vulkan
// Host pointers fault only where they are dereferenced; faults stick until a reset.
#include "checks.h"

struct View { int length; float* data; };

__noinline__ __device__ void store(float* to) { to[threadIdx.x] = 1; }
__global__ void through_call(View view) { if (view.data) store(view.data + view.length); }
__global__ void at_offset(char* bytes, size_t offset) { bytes[offset] = 1; }
__global__ void maybe(int* host, bool is_used) { if (is_used) *host = 1; }
__global__ void remember(int* host, int** out) { *out = host; }
__global__ void missing_input(int* out, const int* in) { *out = *in; }
__global__ void free_twice(bool again) {
  void* volatile block = malloc(8);
  free(block);
  if (again) free(block);
}

void expect_fault(cudaError_t error) {
  EXPECT(cudaDeviceSynchronize() == error);
  void* memory;
  EXPECT(cudaMalloc(&memory, 4) == error);
  OK(cudaDeviceReset());
  cudaGetLastError();
  OK(cudaMalloc(&memory, 4));
}

int main() {
  static float floats[64];
  static char bytes[8];
  int number = 0;

  through_call<<<1, 4>>>(View{3, floats});
  expect_fault(cudaErrorIllegalAddress);
  at_offset<<<1, 1>>>(bytes, 5);
  expect_fault(cudaErrorIllegalAddress);
  maybe<<<1, 1>>>(&number, true);
  expect_fault(cudaErrorIllegalAddress);
  missing_input<<<1, 1>>>(managed<int>(1), nullptr);
  expect_fault(cudaErrorIllegalAddress);
  free_twice<<<1, 1>>>(true);
  expect_fault(cudaErrorIllegalAddress);
  EXPECT(floats[3] == 0 && bytes[5] == 0 && number == 0);

  char* large = managed<char>(1 << 20);
  int** out = managed<int*>(1);
  at_offset<<<1, 1>>>(large, 900000);
  maybe<<<1, 1>>>(&number, false);
  remember<<<1, 1>>>(&number, out);
  through_call<<<1, 4>>>(View{3, nullptr});
  OK(cudaHostRegister(floats, sizeof floats, 0));
  through_call<<<1, 4>>>(View{3, floats});
  OK(cudaHostUnregister(floats));
  EXPECT(large[900000] == 1 && *out == &number && floats[6] == 1);
  return failures();
}
