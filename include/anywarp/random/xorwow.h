/* Marsaglia's XORWOW. Subsequences lie 2^67 draws apart. */
#pragma once

#include "../../vector_functions.h"

typedef struct curandStateXORWOW {
  unsigned int d, v[5];
  int boxmuller_flag, boxmuller_flag_double;
  float boxmuller_extra;
  double boxmuller_extra_double;
} curandStateXORWOW_t, curandState_t, curandState;

/* A step is a linear map of 160 bits. A power of it is therefore a polynomial in it, modulo its
 * characteristic polynomial, and powers of that are found by squaring. */
namespace __anywarp_xorwow {

struct Bits {
  unsigned int w[5];
};

__ANYWARP_BOTH Bits step(Bits v) {
  unsigned int t = v.w[0] ^ (v.w[0] >> 2);
  Bits next = {{v.w[1], v.w[2], v.w[3], v.w[4], v.w[4] ^ (v.w[4] << 4) ^ t ^ (t << 1)}};
  return next;
}

__ANYWARP_BOTH Bits add_if(unsigned int bit, Bits a, Bits b) {
  for (int i = 0; i < 5; ++i)
    a.w[i] ^= b.w[i] & (0u - bit);
  return a;
}

__ANYWARP_BOTH Bits shifted(Bits a) {
  for (int i = 4; i > 0; --i)
    a.w[i] = a.w[i] << 1 | a.w[i - 1] >> 31;
  a.w[0] <<= 1;
  return a;
}

/* Applies `jump` to the power of `count`. */
static inline __host__ __device__ void advance(Bits jump, unsigned long long count,
                                               curandState_t* state) {
  const Bits modulus = {{0x00060001, 0x08610030, 0x00062121, 0x0f3c0035, 0x00000f0e}};
  Bits v = {{state->v[0], state->v[1], state->v[2], state->v[3], state->v[4]}};
  for (; count != 0; count >>= 1) {
    Bits square = {{0}}, moved = {{0}}, rest = jump;
    for (int i = 0; i < 160; ++i, rest = shifted(rest)) {
      square = add_if(rest.w[4] >> 31, add_if(square.w[4] >> 31, shifted(square), modulus), jump);
      moved = add_if(rest.w[4] >> 31, step(moved), v);
    }
    jump = square;
    if (count & 1)
      v = moved;
  }
  for (int i = 0; i < 5; ++i)
    state->v[i] = v.w[i];
}

} /* namespace __anywarp_xorwow */

__ANYWARP_BOTH unsigned int curand(curandState_t* state) {
  __anywarp_xorwow::Bits v = {{state->v[0], state->v[1], state->v[2], state->v[3], state->v[4]}};
  v = __anywarp_xorwow::step(v);
  for (int i = 0; i < 5; ++i)
    state->v[i] = v.w[i];
  state->d += 362437;
  return v.w[4] + state->d;
}

__ANYWARP_BOTH void skipahead(unsigned long long count, curandState_t* state) {
  const __anywarp_xorwow::Bits one_draw = {{2}};
  __anywarp_xorwow::advance(one_draw, count, state);
  state->d += 362437 * (unsigned int)count;
}

__ANYWARP_BOTH void skipahead_sequence(unsigned long long count, curandState_t* state) {
  const __anywarp_xorwow::Bits one = {{0x26294934, 0x77bbc248, 0x1a87dad0, 0x930052d4, 0x947e6dd2}};
  __anywarp_xorwow::advance(one, count, state);
}

__ANYWARP_BOTH void curand_init(unsigned long long seed, unsigned long long subsequence,
                                unsigned long long offset, curandState_t* state) {
  unsigned int a = 1099087573u * ((unsigned int)seed ^ 0xaad26b49u);
  unsigned int b = 2591861531u * ((unsigned int)(seed >> 32) ^ 0xf7dcefddu);
  curandState_t seeded = {6615241 + a + b,
                          {123456789 + a, 362436069 ^ a, 521288629 + b, 88675123 ^ b, 5783321 + a},
                          0,
                          0,
                          0,
                          0};
  skipahead_sequence(subsequence, &seeded);
  skipahead(offset, &seeded);
  *state = seeded;
}
