// devices: cpu interp vulkan
// status: 7
// Exit with work queued: what was printed appears, and a kernel that never ends holds nothing up.
#include <cstdio>
#include <cstdlib>
#include <sys/wait.h>
#include <unistd.h>

__global__ void greet() { printf("from the kernel\n"); }
__global__ void spin(volatile int* flag) {
  *flag = 1;
  while (*flag) {}
}

struct Late {
  void* memory = nullptr;
  ~Late() { if (memory) printf("freed at exit: %d\n", cudaFree(memory)); }
} late;

int main() {
  if (fork() == 0) {
    int* flag;
    cudaMallocManaged(&flag, sizeof(int));
    *flag = 0;
    spin<<<1, 1>>>(flag);
    spin<<<1, 1>>>(flag);
    while (!*(volatile int*)flag) {}
    exit(7);
  }
  int status;
  wait(&status);
  cudaMalloc(&late.memory, 4);
  greet<<<1, 2>>>();
  printf("from the host\n");
  return WEXITSTATUS(status);
}
