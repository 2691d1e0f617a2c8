// Correct code that looks suspicious. Nothing in it is reported.
#include <cooperative_groups.h>

__global__ void locked(int* lock, int* total) {
  while (atomicCAS(lock, 0, 1) != 0) {
  }
  __threadfence();
  *total += 1;
  __threadfence();
  atomicExch(lock, 0);
}

__global__ void last_block_sums(int* parts, unsigned* done, int* total) {
  __shared__ bool is_last;
  if (threadIdx.x == 0) {
    parts[blockIdx.x] = blockIdx.x;
    __threadfence();
    is_last = atomicAdd(done, 1) == gridDim.x - 1;
  }
  __syncthreads();
  if (is_last && threadIdx.x < gridDim.x)
    atomicAdd(total, parts[threadIdx.x]);
}

__global__ void retry(int* word) {
  int old = *word, assumed;
  do {
    assumed = old;
    old = atomicCAS(word, assumed, 2 * assumed % 1000 + 1);
  } while (old != assumed);
}

__global__ void across_the_grid(int* words, int* out) {
  words[blockIdx.x * 32 + threadIdx.x] = threadIdx.x;
  cooperative_groups::this_grid().sync();
  out[blockIdx.x * 32 + threadIdx.x] = words[(1 - blockIdx.x) * 32 + threadIdx.x];
}

__global__ void in_half_warps(int* out) {
  __shared__ int words[32];
  words[threadIdx.x] = threadIdx.x;
  __syncwarp(threadIdx.x < 16 ? 0xffff : 0xffff0000);
  out[threadIdx.x] = words[threadIdx.x ^ 3];
}

__global__ void early_return(char* bytes, int n, int* out) {
  __shared__ int words[64];
  if (threadIdx.x >= n)
    return;
  bytes[threadIdx.x] = words[threadIdx.x] = 1;
  __syncthreads();
  int next = ((volatile int*)words)[threadIdx.x + 1];
  out[threadIdx.x] = threadIdx.x + 1 < n ? 2 * next : 0;
}

__global__ void take_turns(int* out) {
  __shared__ volatile unsigned turn;
  if (threadIdx.x == 0)
    turn = 0;
  __syncthreads();
  while (turn != threadIdx.x) {
  }
  *out += 1;
  __threadfence_block();
  turn = threadIdx.x + 1;
}

// A block overwrites what the one before has read, once that has said so.
__global__ void shift_in_place(int* words, unsigned* progress) {
  int value = words[blockIdx.x];
  unsigned seen;
  do {
    asm volatile("ld.relaxed.gpu.u32 %0, [%1];" : "=r"(seen) : "l"(progress) : "memory");
  } while (seen != blockIdx.x);
  if (blockIdx.x > 0)
    words[blockIdx.x - 1] = value + 1;
  asm volatile("st.relaxed.gpu.u32 [%0], %1;" ::"l"(progress), "r"(seen + 1) : "memory");
}

__global__ void pop(int* top, int* out) {
  if (*top > 0 && atomicSub(top, 1) > 0)
    out[threadIdx.x] = 1;
}

__global__ void count_with_host(int* total) { atomicAdd_system(total, 1); }

struct Padded {
  char tag;
  int unused[3];
  double value;
};

__device__ __noinline__ Padded nested(int depth) {
  Padded levels[3];
  levels[depth % 3].tag = 1;
  levels[depth % 3].value = depth == 0 ? 1 : 2 * nested(depth - 1).value;
  return levels[depth % 3];
}

__global__ void on_stack_and_heap(int* out) {
  Padded* copy = new Padded(nested(threadIdx.x));
  out[threadIdx.x] = copy->value + copy->tag;
  delete copy;
}

__global__ void increment(int* word) { *word += 1; }

__global__ void wait_for_host(volatile int* flag) {
  while (!*flag) {
  }
}

struct Kept {
  int* words;
  ~Kept() { cudaFree(words); }
} kept;

int main() {
  int *out, *managed, *flag;
  cudaMalloc(&kept.words, 64 * sizeof(int));
  cudaMalloc(&out, 64 * sizeof(int));
  cudaMallocManaged(&managed, 2 * sizeof(int));
  cudaMallocHost(&flag, sizeof(int));
  cudaMemset(out, 0, 64 * sizeof(int));
  locked<<<3, 40>>>(out, out + 1);
  last_block_sums<<<8, 32>>>(kept.words, (unsigned*)out + 2, out + 3);
  retry<<<2, 32>>>(out + 4);
  shift_in_place<<<4, 1>>>(kept.words, (unsigned*)out + 5);
  void* arguments[] = {&kept.words, &out};
  cudaLaunchCooperativeKernel((void*)across_the_grid, 2, 32, arguments);
  in_half_warps<<<1, 32>>>(out);
  take_turns<<<1, 40>>>(out);
  pop<<<1, 32>>>(kept.words + 3, out);
  on_stack_and_heap<<<1, 12>>>(out);
  early_return<<<1, 64>>>((char*)kept.words, 20, out);

  cudaStream_t first, second;
  cudaEvent_t event;
  cudaStreamCreate(&first);
  cudaStreamCreateWithFlags(&second, cudaStreamNonBlocking);
  cudaEventCreate(&event);
  managed[0] = *flag = 0;
  increment<<<1, 1>>>(managed);
  increment<<<1, 1, 0, first>>>(managed);
  cudaEventRecord(event, first);
  cudaStreamWaitEvent(second, event);
  increment<<<1, 1, 0, second>>>(managed);
  managed[1] = 5;
  cudaStreamSynchronize(second);
  int status = managed[0] != 3;
  count_with_host<<<1, 1>>>(managed);
  __sync_fetch_and_add(managed, 1);
  wait_for_host<<<1, 1>>>(flag);
  *(volatile int*)flag = 1;
  cudaFree(out);
  cudaFree(managed);
  cudaFreeHost(flag);
  return status;
}
