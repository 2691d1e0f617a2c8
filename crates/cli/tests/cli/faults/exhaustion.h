// Running out of memory, of stack and of room for launches.

CASE(out_of_memory) {
  size_t free_before, free_after, total;
  works();
  OK(cudaMemGetInfo(&free_before, &total));
  void* memory;
  for (size_t bytes : {total + 1, size_t(1) << 50, ~size_t(0)}) {
    FAILS(cudaErrorMemoryAllocation, cudaMalloc(&memory, bytes));
    FAILS(cudaErrorMemoryAllocation, cudaMallocHost(&memory, bytes));
    FAILS(cudaErrorMemoryAllocation, cudaMallocManaged(&memory, bytes));
    FAILS(cudaErrorMemoryAllocation, cudaMallocAsync(&memory, bytes, 0));
  }
  // Memory that is never touched costs nothing, unless a driver clears it.
  for (size_t piece : {total / 50, total / 5, total / 2 + 1}) {
    if (is_on("vulkan")) break;
    std::vector<void*> pieces;
    while (cudaMalloc(&memory, piece) == cudaSuccess) pieces.push_back(memory);
    EXPECT(cudaGetLastError() == cudaErrorMemoryAllocation);
    EXPECT(pieces.size() * piece >= total / 4 && pieces.size() * piece <= total);
    for (void* it : pieces) OK(cudaFree(it));
  }
  OK(cudaMemGetInfo(&free_after, &total));
  EXPECT(is_on("vulkan") || free_after == free_before);
  works();
}

__global__ void exhaust_heap(int* blocks) {
  while (void* volatile block = malloc(1 << 20)) ++*blocks;
}

CASE(out_of_heap) {
  int* blocks = managed<int>(1);
  exhaust_heap<<<1, 1>>>(blocks);
  EXPECT(fetch(blocks) == 8);
}

__noinline__ __device__ int descend(int depth) {
  volatile int frame[16];
  frame[depth % 16] = 1;
  return depth ? descend(depth - 1) + frame[depth % 16] : 0;
}
__global__ void recurse(int* out, int depth) { *out = descend(depth); }

CASE(stack_overflow) {
  recurse<<<1, 2>>>(managed<int>(1), 1000);
  EXPECT(cudaDeviceSynchronize() == cudaErrorIllegalAddress);
  OK(cudaDeviceReset());
  OK(cudaDeviceSetLimit(cudaLimitStackSize, 256 << 10));
  int* out = managed<int>(1);
  recurse<<<1, 2>>>(out, 1000);
  EXPECT(fetch(out) == 1000);
}

__global__ void submit_forever(int* error) {
  while (!(*error = cudaMemsetAsync(error, 0, 0))) {}
}

CASE(endless_submissions) {
  int* error = managed<int>(1);
  submit_forever<<<1, 1>>>(error);
  EXPECT(fetch(error) == cudaErrorLaunchPendingCountExceeded);
}
