// `cases NAME [COUNT]` runs one case, which checks itself. They share a program to save builds.
#include <cuda.h>
#include <dlfcn.h>
#include <nvml.h>
#include <nvrtc.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include <functional>
#include <map>
#include <string>
#include <thread>
#include <vector>

#include "checks.h"

std::map<std::string, void (*)()> cases;
long count;
#define CASE(name)                          \
  void name();                              \
  bool has_##name = (cases[#name] = name); \
  void name()

__global__ void add(int* sum, int amount) { atomicAdd(sum, amount); }
__global__ void spin(volatile int* flag) {
  *flag = 1;
  while (*flag) {}
}

// Starts a kernel that ends when the result is cleared.
volatile int* start_spinning(cudaStream_t stream = nullptr) {
  volatile int* flag = managed<int>(1);
  spin<<<1, 1, 0, stream>>>(flag);
  while (!*flag) usleep(1000);
  return flag;
}

CASE(works) {
  int* sum = managed<int>(1);
  add<<<2, 4>>>(sum, 3);
  EXPECT(fetch(sum) == 24);
  OK(cudaFree(sum));
}

#include "exhaustion.h"
#include "growth.h"
#include "processes.h"
#include "signals.h"

int main(int arguments, char** words) {
  count = arguments > 2 ? atol(words[2]) : 0;
  cases.at(words[1])();
  return host_failures != 0;
}
