// Integer intrinsics: bit counts, wide products, funnel shifts and dot products.
#pragma once

#include "../../../devicelib/integer.h"
#include "../../vector_types.h"
#include "../traits.h"
#include "forward.h"

__ANYWARP_INTRINSIC(int, popc, unsigned)
__ANYWARP_INTRINSIC(int, popcll, unsigned long long)
__ANYWARP_INTRINSIC(int, clz, int)
__ANYWARP_INTRINSIC(int, clzll, long long)
__ANYWARP_INTRINSIC(int, ffs, int)
__ANYWARP_INTRINSIC(int, ffsll, long long)
__ANYWARP_INTRINSIC(unsigned, brev, unsigned)
__ANYWARP_INTRINSIC(unsigned long long, brevll, unsigned long long)
__ANYWARP_INTRINSIC(unsigned, byte_perm, unsigned, unsigned, unsigned)
__ANYWARP_INTRINSIC(int, mul24, int, int)
__ANYWARP_INTRINSIC(unsigned, umul24, unsigned, unsigned)
__ANYWARP_INTRINSIC(int, mulhi, int, int)
__ANYWARP_INTRINSIC(unsigned, umulhi, unsigned, unsigned)
__ANYWARP_INTRINSIC(long long, mul64hi, long long, long long)
__ANYWARP_INTRINSIC(unsigned long long, umul64hi, unsigned long long, unsigned long long)
__ANYWARP_INTRINSIC(int, hadd, int, int)
__ANYWARP_INTRINSIC(int, rhadd, int, int)
__ANYWARP_INTRINSIC(unsigned, uhadd, unsigned, unsigned)
__ANYWARP_INTRINSIC(unsigned, urhadd, unsigned, unsigned)
__ANYWARP_INTRINSIC(unsigned, sad, int, int, unsigned)
__ANYWARP_INTRINSIC(unsigned, usad, unsigned, unsigned, unsigned)
__ANYWARP_FORWARD(unsigned, __fns, __nvvm_fns, unsigned, unsigned, int)

__ANYWARP_BOTH unsigned short __nv_bswap16(unsigned short x) { return __builtin_bswap16(x); }
__ANYWARP_BOTH unsigned __nv_bswap32(unsigned x) { return __builtin_bswap32(x); }
__ANYWARP_BOTH unsigned long long __nv_bswap64(unsigned long long x) {
  return __builtin_bswap64(x);
}

__ANYWARP_DEVICE unsigned __funnelshift_l(unsigned low, unsigned high, unsigned shift) {
#if __has_builtin(__builtin_elementwise_fshl)
  return __builtin_elementwise_fshl(high, low, shift);
#else
  return ((unsigned long long)high << 32 | low) << shift % 32 >> 32;
#endif
}
__ANYWARP_DEVICE unsigned __funnelshift_r(unsigned low, unsigned high, unsigned shift) {
#if __has_builtin(__builtin_elementwise_fshr)
  return __builtin_elementwise_fshr(high, low, shift);
#else
  return ((unsigned long long)high << 32 | low) >> shift % 32;
#endif
}
__ANYWARP_DEVICE unsigned __funnelshift_lc(unsigned low, unsigned high, unsigned shift) {
  return shift < 32 ? __funnelshift_l(low, high, shift) : low;
}
__ANYWARP_DEVICE unsigned __funnelshift_rc(unsigned low, unsigned high, unsigned shift) {
  return shift < 32 ? __funnelshift_r(low, high, shift) : high;
}

#define __ANYWARP_DOT(name, instruction, T, A, B)                           \
  __ANYWARP_DEVICE T name(T a, T b, T sum) {                                \
    asm(instruction " %0, %1, %2, %0;" : "+r"(sum) : "r"(a), "r"(b));       \
    return sum;                                                             \
  }                                                                         \
  __ANYWARP_DEVICE T name(A a, B b, T sum) {                                \
    return name(__anywarp::bit_cast<T>(a), __anywarp::bit_cast<T>(b), sum); \
  }
__ANYWARP_DOT(__dp4a, "dp4a.s32.s32", int, char4, char4)
__ANYWARP_DOT(__dp4a, "dp4a.u32.u32", unsigned, uchar4, uchar4)
__ANYWARP_DOT(__dp2a_lo, "dp2a.lo.s32.s32", int, short2, char4)
__ANYWARP_DOT(__dp2a_lo, "dp2a.lo.u32.u32", unsigned, ushort2, uchar4)
__ANYWARP_DOT(__dp2a_hi, "dp2a.hi.s32.s32", int, short2, char4)
__ANYWARP_DOT(__dp2a_hi, "dp2a.hi.u32.u32", unsigned, ushort2, uchar4)
#undef __ANYWARP_DOT
