// Arithmetic with a stated rounding, and the fast approximations (`__sinf` and its kin).
#pragma once

#include "support.h"

// The library as a module learns only when it is linked whether denormals are flushed.
#ifdef __NV_FLUSHES
#define __NV_APPROXIMATE(name, ...) \
  (__NV_FLUSHES ? __nvvm_##name##_approx_ftz_f(__VA_ARGS__) : __nvvm_##name##_approx_f(__VA_ARGS__))
#else
#define __NV_APPROXIMATE(name, ...) __nvvm_##name##_approx_f(__VA_ARGS__)
#endif

// Calls X(CUDA's suffix, PTX's suffix) for each rounding.
#define __NV_ROUNDINGS(X) X(rn, rn) X(rz, rz) X(ru, rp) X(rd, rm)

#define __NV_DEFINE_FOR(T, t, fma_name, name, ptx)                                       \
  __NV_DEVICE T __nv_##t##add_##name(T x, T y) { return __nvvm_add_##ptx##_##t(x, y); }  \
  __NV_DEVICE T __nv_##t##sub_##name(T x, T y) { return __nvvm_add_##ptx##_##t(x, -y); } \
  __NV_DEVICE T __nv_##t##mul_##name(T x, T y) { return __nvvm_mul_##ptx##_##t(x, y); }  \
  __NV_DEVICE T __nv_##t##div_##name(T x, T y) { return __nvvm_div_##ptx##_##t(x, y); }  \
  __NV_DEVICE T __nv_##t##rcp_##name(T x) { return __nvvm_rcp_##ptx##_##t(x); }          \
  __NV_DEVICE T __nv_##t##sqrt_##name(T x) { return __nvvm_sqrt_##ptx##_##t(x); }        \
  __NV_DEVICE T __nv_##fma_name##_##name(T x, T y, T z) { return __nvvm_fma_##ptx##_##t(x, y, z); }
#define __NV_DEFINE(name, ptx)               \
  __NV_DEFINE_FOR(float, f, fmaf, name, ptx) \
  __NV_DEFINE_FOR(double, d, fma, name, ptx)
__NV_ROUNDINGS(__NV_DEFINE)
#undef __NV_DEFINE
#undef __NV_DEFINE_FOR

// No float's reciprocal square root is close enough to a tie for the double rounding to show.
__NV_DEVICE float __nv_frsqrt_rn(float x) { return float(1.0 / __builtin_sqrt(double(x))); }

__NV_DEVICE float __nv_saturatef(float x) { return __nvvm_saturate_f(x); }
__NV_DEVICE float __nv_fast_fdividef(float x, float y) { return __NV_APPROXIMATE(div, x, y); }
__NV_DEVICE float __nv_fast_sinf(float x) { return __NV_APPROXIMATE(sin, x); }
__NV_DEVICE float __nv_fast_cosf(float x) { return __NV_APPROXIMATE(cos, x); }
__NV_DEVICE float __nv_fast_tanf(float x) {
  return __nv_fast_fdividef(__nv_fast_sinf(x), __nv_fast_cosf(x));
}
__NV_DEVICE void __nv_fast_sincosf(float x, float* sine, float* cosine) {
  *sine = __nv_fast_sinf(x);
  *cosine = __nv_fast_cosf(x);
}
__NV_DEVICE float __nv_fast_expf(float x) {
  return __NV_APPROXIMATE(ex2, x * float(__anywarp::log2_e));
}
__NV_DEVICE float __nv_fast_exp10f(float x) {
  return __NV_APPROXIMATE(ex2, x * float(__anywarp::log2_10));
}
__NV_DEVICE float __nv_fast_log2f(float x) { return __NV_APPROXIMATE(lg2, x); }
__NV_DEVICE float __nv_fast_logf(float x) { return __nv_fast_log2f(x) * float(__anywarp::ln_2); }
__NV_DEVICE float __nv_fast_log10f(float x) {
  return __nv_fast_log2f(x) * float(__anywarp::log10_2);
}
__NV_DEVICE float __nv_fast_powf(float x, float y) {
  // Under --use_fast_math, powf(x, 2) must still square a negative x.
  if (__builtin_constant_p(y) && y == 2)
    return x * x;
  return __NV_APPROXIMATE(ex2, y * __nv_fast_log2f(x));
}
__NV_DEVICE float __nv_fast_tanhf(float x) {
  asm("tanh.approx.f32 %0, %0;" : "+f"(x));
  return x;
}
