// libdevice.10.bc: the device library as a module, for compilers that make NVVM IR.
#define __NV_LINKAGE extern "C"
#define __NV_FLUSHES __nvvm_reflect("__CUDA_FTZ")

#include "../include/anywarp/prelude.h"
#include "../include/anywarp/groups/thread_group.h"

// The grid group of the device runtime. Numba launches a kernel cooperatively if its PTX has the
// first of these names, so that call must stay.
extern "C" __device__ __noinline__ unsigned long long cudaCGGetIntrinsicHandle(int) {
  asm volatile("");
  return (unsigned long long)cooperative_groups::details::workspace();
}
extern "C" __device__ int cudaCGSynchronize(unsigned long long, unsigned) {
  cooperative_groups::this_grid().sync();
  return cudaSuccess;
}
