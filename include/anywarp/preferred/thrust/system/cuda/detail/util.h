// A template in this header of Thrust calls a function that CUB leaves out under NVRTC. Unlike
// NVRTC, clang looks the name up even if the template is never used.
#pragma once
#pragma clang system_header
#include <cub/config.cuh>

CUB_NAMESPACE_BEGIN
template <class Stream> __device__ cudaError_t SyncStream(Stream);
CUB_NAMESPACE_END

#include_next <thrust/system/cuda/detail/util.h>
