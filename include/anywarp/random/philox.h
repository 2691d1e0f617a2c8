/* Philox 4x32 with ten rounds, by Salmon and others. The counter's upper half is the subsequence.
 */
#pragma once

#include "../../vector_functions.h"

typedef struct curandStatePhilox4_32_10 {
  uint4 ctr, output;
  uint2 key;
  unsigned int STATE; /* How many words of `output` have been drawn. */
  int boxmuller_flag, boxmuller_flag_double;
  float boxmuller_extra;
  double boxmuller_extra_double;
} curandStatePhilox4_32_10_t;

__ANYWARP_BOTH uint4 curand_Philox4x32_10(uint4 c, uint2 key) {
  for (int round = 0; round < 10; ++round) {
    unsigned long long p = 0xd2511f53ull * c.x, q = 0xcd9e8d57ull * c.z;
    c = make_uint4((unsigned int)(q >> 32) ^ c.y ^ key.x, (unsigned int)q,
                   (unsigned int)(p >> 32) ^ c.w ^ key.y, (unsigned int)p);
    key = make_uint2(key.x + 0x9e3779b9u, key.y + 0xbb67ae85u);
  }
  return c;
}

__ANYWARP_BOTH void __anywarp_philox_move(unsigned long long subsequences,
                                          unsigned long long blocks,
                                          curandStatePhilox4_32_10_t* state) {
  uint4 c = state->ctr;
  unsigned long long low = ((unsigned long long)c.y << 32 | c.x) + blocks;
  unsigned long long high = ((unsigned long long)c.w << 32 | c.z) + subsequences + (low < blocks);
  state->ctr = make_uint4((unsigned int)low, (unsigned int)(low >> 32), (unsigned int)high,
                          (unsigned int)(high >> 32));
  state->output = curand_Philox4x32_10(state->ctr, state->key);
}

__ANYWARP_BOTH unsigned int curand(curandStatePhilox4_32_10_t* state) {
  uint4 words = state->output;
  unsigned int at = state->STATE;
  state->STATE = (at + 1) % 4;
  if (at == 3)
    __anywarp_philox_move(0, 1, state);
  return at == 0 ? words.x : at == 1 ? words.y : at == 2 ? words.z : words.w;
}

__ANYWARP_BOTH uint4 curand4(curandStatePhilox4_32_10_t* state) {
  uint4 a = state->output;
  __anywarp_philox_move(0, 1, state);
  uint4 b = state->output;
  return state->STATE == 0   ? a
         : state->STATE == 1 ? make_uint4(a.y, a.z, a.w, b.x)
         : state->STATE == 2 ? make_uint4(a.z, a.w, b.x, b.y)
                             : make_uint4(a.w, b.x, b.y, b.z);
}

__ANYWARP_BOTH void skipahead(unsigned long long count, curandStatePhilox4_32_10_t* state) {
  unsigned int words = state->STATE + (unsigned int)(count % 4);
  state->STATE = words % 4;
  __anywarp_philox_move(0, count / 4 + words / 4, state);
}

__ANYWARP_BOTH void skipahead_sequence(unsigned long long count,
                                       curandStatePhilox4_32_10_t* state) {
  __anywarp_philox_move(count, 0, state);
}

__ANYWARP_BOTH void curand_init(unsigned long long seed, unsigned long long subsequence,
                                unsigned long long offset, curandStatePhilox4_32_10_t* state) {
  state->ctr = make_uint4(0, 0, 0, 0);
  state->key = make_uint2((unsigned int)seed, (unsigned int)(seed >> 32));
  state->STATE = (unsigned int)(offset % 4);
  state->boxmuller_flag = state->boxmuller_flag_double = 0;
  state->boxmuller_extra_double = state->boxmuller_extra = 0;
  __anywarp_philox_move(subsequence, offset / 4, state);
}
