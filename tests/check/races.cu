// One race of each scope. Both sides of each are on its marked line.
#define SWAP(words, a, b) (words[a] = a, out[a] = words[b])

__global__ void in_warp(int* out, int distance) {
  __shared__ int words[64];
  SWAP(words, threadIdx.x, threadIdx.x ^ distance); // error: shared-race
}

__global__ void between_warps(int* out, int distance) {
  __shared__ int words[64];
  SWAP(words, threadIdx.x, threadIdx.x ^ distance); // error: shared-race
}

__global__ void between_blocks(int* out) {
  *out = blockIdx.x; // error: global-race
}

__global__ void narrow(int* out) {
  atomicAdd_block(out, 1); // error: global-race
}

__global__ void same_value(int* out) {
  *out = 7; // warning: same-value-write
}

__global__ void lock_step(int* out) {
  __shared__ volatile int words[32];
  SWAP(words, threadIdx.x, threadIdx.x ^ 1); // warning: lock-step
}

__global__ void unfenced(int* lock, int* total) {
  while (atomicCAS(lock, 0, 1) != 0) {
  }
  *total += 1; // warning: missing-fence
  atomicExch(lock, 0);
}

__global__ void set(int* out, int value) {
  *out = value; // error: stream-race
}

__global__ void fence_for_barrier(int* out, int last) {
  out[blockIdx.x] = 200, __threadfence(), out[9 + blockIdx.x] = out[last]; // error: global-race
}

__global__ void cleared_by_one(int* total) {
  blockIdx.x == 0 ? *total = 0 : 0, __syncthreads(), atomicAdd(total, 1); // error: global-race
}

__global__ void early_maximum(int* out) {
  atomicMax(out, threadIdx.x), out[1 + threadIdx.x] = *out; // error: global-race
}

int main() {
  int* out;
  cudaMalloc(&out, 64 * sizeof(int));
  in_warp<<<1, 32>>>(out, 1);
  between_warps<<<1, 64>>>(out, 32);
  between_blocks<<<2, 1>>>(out);
  narrow<<<2, 1>>>(out);
  same_value<<<2, 32>>>(out);
  lock_step<<<1, 32>>>(out);
  cudaMemset(out, 0, 2 * sizeof(int));
  unfenced<<<4, 1>>>(out, out + 1);
  fence_for_barrier<<<2, 1>>>(out, 0);
  cleared_by_one<<<2, 1>>>(out);
  early_maximum<<<1, 40>>>(out);
  cudaStream_t streams[2];
  for (int i = 0; i < 2; i++) {
    cudaStreamCreate(&streams[i]);
    set<<<1, 1, 0, streams[i]>>>(out, i + 100);
  }
  cudaFree(out);
}
