// Goes before each source that CuPy generates.
#pragma once

// A view may give a `bool` any byte. For NumPy all but zero are true; clang assumes zero or one.
__device__ inline bool __anywarp_truth(const bool& value) {
  return reinterpret_cast<const unsigned char&>(value) != 0;
}

class float16;

// CuPy's headers define these without `inline`, so clang would compile them all with each kernel.
__device__ inline int _floor_divide(int, int);
__device__ inline long long _floor_divide(long long, long long);
__device__ inline unsigned _floor_divide(unsigned, unsigned);
__device__ inline unsigned long long _floor_divide(unsigned long long, unsigned long long);
__device__ inline float _floor_divide(float, float);
__device__ inline double _floor_divide(double, double);

__device__ inline long long atomicAdd(long long*, long long);
__device__ inline float atomicMax(float*, float);
__device__ inline double atomicMax(double*, double);
__device__ inline float atomicMin(float*, float);
__device__ inline double atomicMin(double*, double);

__device__ inline float16 min(float16, float16);
__device__ inline float16 max(float16, float16);
__device__ inline float16 fmin(float16, float16);
__device__ inline float16 fmax(float16, float16);
__device__ inline int iszero(float16);
__device__ inline int isnan(float16);
__device__ inline int isinf(float16);
__device__ inline int isfinite(float16);
__device__ inline int signbit(float16);
