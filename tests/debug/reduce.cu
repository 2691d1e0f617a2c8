#include <cstdio>
#include <cuda_fp16.h>

enum Mode { Plain, Doubled };
struct Base { short tag; };
struct Settings : Base {
  float scale;
  int range[2];
  Mode mode;
  int small : 4, other : 5;
};

__constant__ float offsets[2] = {0.5f, 1.5f};

template <class T> __device__ __forceinline__ T weigh(T value, const Settings& settings) {
  T weighed = value * settings.scale;
  return weighed + offsets[0];
}

__global__ void sum(const float* in, float* out, Settings settings) {
  __shared__ float partial[64];
  extern __shared__ int marks[];
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  __half narrow = __float2half(i);

  partial[threadIdx.x] = weigh(in[i], settings); // load
  if (threadIdx.x < 4)
    marks[threadIdx.x] = -i; // mark
  for (int half = 32; half > 0; half /= 2) {
    __syncthreads();
    if (threadIdx.x < half) {
      int i = threadIdx.x + half;
      partial[threadIdx.x] += partial[i]; // add
    }
  }
  if (threadIdx.x == 0)
    out[blockIdx.x] = partial[0]; // overrun
}

int main() {
  float *in, *out, first;
  cudaMallocManaged(&in, 128 * sizeof(float));
  cudaMalloc(&out, sizeof(float));
  for (int i = 0; i < 128; i++)
    in[i] = i;
  sum<<<2, 64, 4 * sizeof(int)>>>(in, out, {{7}, 2, {3, 4}, Doubled, -3, 9});
  cudaMemcpy(&first, out, sizeof first, cudaMemcpyDeviceToHost);
  printf("first %g\n", first);
  cudaFree(in);
  cudaFree(out);
  return 5;
}
