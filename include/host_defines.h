// CUDA's keywords. Outside the CUDA compiler they expand to nothing, so that a header shared
// between .cu and .cpp files compiles in both.
#pragma once

#if defined(__clang__) && defined(__CUDA__)
#define __ANYWARP_CUDA__ 1
#define __ANYWARP_SPACE(...) __attribute__((__VA_ARGS__))
#else
#define __ANYWARP_SPACE(...)
#endif

#ifndef __host__
#define __host__ __ANYWARP_SPACE(host)
#endif
#ifndef __device__
#define __device__ __ANYWARP_SPACE(device)
#endif
#ifndef __global__
#define __global__ __ANYWARP_SPACE(global)
#endif
#ifndef __shared__
#define __shared__ __ANYWARP_SPACE(shared)
#endif
#ifndef __constant__
#define __constant__ __ANYWARP_SPACE(constant)
#endif
#ifndef __managed__
#define __managed__ __ANYWARP_SPACE(device)
#endif
/* With -G each function keeps a frame of its own, for the debugger. */
#if !defined(__forceinline__) && defined(__CUDACC_DEBUG__) && !defined(__OPTIMIZE__)
#define __forceinline__ __inline__
#elif !defined(__forceinline__)
#define __forceinline__ __inline__ __attribute__((always_inline))
#endif
#ifndef __align__
#define __align__(bytes) __attribute__((aligned(bytes)))
#endif

#define __grid_constant__ __ANYWARP_SPACE(grid_constant)
#define __launch_bounds__(...) __ANYWARP_SPACE(launch_bounds(__VA_ARGS__))
#define __maxnreg__(count)
#define __inline_hint__
#define __nv_pure__ __attribute__((pure))
#define __builtin_align__(bytes) __align__(bytes)
#define __device_builtin__
#define __cudart_builtin__

// How the functions of these headers are declared. They carry no debug information, so that a
// report or a debugger shows the line that called them.
#ifdef __clang__
#define __ANYWARP_INLINE __inline__ __attribute__((always_inline, nodebug))
#else
#define __ANYWARP_INLINE __inline__
#endif
#define __ANYWARP_DEVICE static __device__ __ANYWARP_INLINE
#define __ANYWARP_BOTH static __host__ __device__ __ANYWARP_INLINE
#define __ANYWARP_MEMBER __host__ __device__ __ANYWARP_INLINE

// Marks a function that programs also define for themselves, such as `min` or the double-precision
// `atomicAdd`. As a template it loses to their definition, where a plain function would clash.
#define __ANYWARP_YIELDING template <int = 0>

// At the start of a function, keeps the compiler from fusing its multiplications and additions.
#ifdef __clang__
#define __ANYWARP_NO_CONTRACTION _Pragma("clang fp contract(off)")
#else
#define __ANYWARP_NO_CONTRACTION
#endif
