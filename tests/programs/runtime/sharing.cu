// devices: cpu,cpu vulkan,cpu cpu,vulkan vulkan,vulkan
// without: host-addresses host-addresses,placed-memory host-import large-grids,large-arguments
// Memory that the host and a GPU both reach, and launches that a GPU has to cut.
#include <cstdlib>

#include "checks.h"

struct Node { Node* next; int* value; };
struct Wide { int words[200]; };

__managed__ int total = 5;
__managed__ int* elsewhere;

__global__ void walk(Node* node, Node** last) {
  for (; node; node = node->next) total += *node->value, *last = node;
}
__global__ void add_elsewhere(int amount) { elsewhere[threadIdx.x] += amount; }
__global__ void add_range(int* begin, int* end) { while (begin != end) ++*begin++; }
__global__ void sum_words(Wide wide, int* sum) { atomicAdd(sum, wide.words[threadIdx.x]); }
__global__ void number_blocks(unsigned* numbers) {
  unsigned block = blockIdx.x + gridDim.x * (blockIdx.y + gridDim.y * blockIdx.z);
  numbers[block] += block + 1;
}

void pointers_in_memory_serve_both_sides() {
  int *device, *pinned, seven = 7;
  OK(cudaMalloc(&device, sizeof(int)));
  OK(cudaMallocHost(&pinned, sizeof(int)));
  OK(cudaMemcpy(device, &seven, sizeof seven, cudaMemcpyDefault));
  *pinned = 20;
  int* values[] = {device, pinned, managed<int>(3 << 20) + (2 << 20)};
  *values[2] = 300;
  Node *first = nullptr, *tail = nullptr, **last = managed<Node*>(1);
  for (int* value : values) {
    Node* node = managed<Node>(1);
    *node = {first, value};
    first = node;
    tail = tail ? tail : node;
  }
  walk<<<1, 1>>>(first, last);
  OK(cudaDeviceSynchronize());
  EXPECT(total == 332 && *last == tail);
}

void registered_memory_needs_no_alignment() {
  int *own = (int*)calloc(3000, sizeof(int)), *alias;
  OK(cudaHostRegister(own + 3, 2000 * sizeof(int), cudaHostRegisterMapped));
  OK(cudaHostRegister(own + 2003, 8, cudaHostRegisterMapped));
  add_range<<<1, 1>>>(own + 2003, own + 2005);
  OK(cudaHostGetDevicePointer(&alias, own + 1500, 0));
  OK(cudaDeviceSynchronize());
  elsewhere = alias;
  add_elsewhere<<<1, 4>>>(9);
  OK(cudaMemsetAsync(alias + 1, 0, sizeof(int)));
  add_elsewhere<<<1, 2>>>(1);
  EXPECT(fetch(alias) == 10);
  EXPECT(own[1501] == 1 && own[1503] == 9 && own[1504] == 0 && own[2004] == 1 && own[2005] == 0);
  OK(cudaHostUnregister(own + 3));
  OK(cudaHostUnregister(own + 2003));
}

void every_block_runs_once(dim3 grid) {
  unsigned count = grid.x * grid.y * grid.z, wrong = 0, *numbers = managed<unsigned>(count);
  for (int round = 0; round < 2; round++) number_blocks<<<grid, 1>>>(numbers);
  OK(cudaDeviceSynchronize());
  for (unsigned block = 0; block < count; block++) wrong += numbers[block] != 2 * (block + 1);
  EXPECT(wrong == 0);
}

void queued_launches_keep_their_own_arguments() {
  int* sum = managed<int>(1);
  for (int round = 0; round < 300; round++) {
    Wide wide;
    for (int& word : wide.words) word = round;
    sum_words<<<1, 200>>>(wide, sum);
  }
  EXPECT(fetch(sum) == 200 * 299 * 300 / 2);
}

void copies_cross_devices() {
  int *memory[2], values[] = {1, 2, 3, 4};
  for (int device : {1, 0}) {
    OK(cudaSetDevice(device));
    OK(cudaMalloc(&memory[device], sizeof values));
  }
  OK(cudaMemcpy(memory[1], values, sizeof values, cudaMemcpyDefault));
  OK(cudaMemcpy2D(memory[0], 4, memory[1] + 1, 8, 4, 2, cudaMemcpyDefault));
  append<<<1, 1>>>(memory[0] + 1, 5);
  OK(cudaMemcpyPeer(memory[1], 1, memory[0], 0, 8));
  EXPECT(fetch(memory[1]) == 2 && fetch(memory[1] + 1) == 45);
}

int main() {
  pointers_in_memory_serve_both_sides();
  registered_memory_needs_no_alignment();
  every_block_runs_once(dim3(70000));
  every_block_runs_once(dim3(7, 300, 5));
  queued_launches_keep_their_own_arguments();
  int count = 0;
  OK(cudaGetDeviceCount(&count));
  if (count > 1) copies_cross_devices();
  return failures();
}
