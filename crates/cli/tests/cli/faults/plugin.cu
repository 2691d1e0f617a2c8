// A library that runs a kernel as it is loaded, and is unloaded with one queued.
__managed__ int amount = 5;
__global__ void grow() { amount += 7; }
__global__ void deliver(int* sum) { *sum = amount; }

static bool has_grown = (grow<<<1, 1>>>(), cudaDeviceSynchronize());

extern "C" int* launch(int* sum) {
  deliver<<<1, 1>>>(sum);
  return &amount;
}
