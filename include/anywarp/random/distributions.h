/* Distributions, from either generator. A uniform number is above zero and at most one. */
#pragma once

#include "philox.h"
#include "xorwow.h"

#define __ANYWARP_DRAW template <class State> __ANYWARP_BOTH

__ANYWARP_BOTH float _curand_uniform(unsigned int x) {
  return x * 2.3283064e-10f + 2.3283064e-10f / 2;
}

/* With all 53 bits, from two draws. */
__ANYWARP_DRAW double __anywarp_fine_uniform(State* state) {
  unsigned long long low = curand(state), high = curand(state);
  return (low ^ high << 21) / 9007199254740992.0 + 0.5 / 9007199254740992.0;
}

__ANYWARP_DRAW float curand_uniform(State* state) { return _curand_uniform(curand(state)); }

__ANYWARP_BOTH double curand_uniform_double(curandState_t* state) {
  return __anywarp_fine_uniform(state);
}

__ANYWARP_BOTH double curand_uniform_double(curandStatePhilox4_32_10_t* state) {
  return (curand(state) + 1.0) / 4294967296.0;
}

__ANYWARP_DRAW float2 curand_normal2(State* state) {
  float radius = sqrtf(-2 * logf(curand_uniform(state)));
  float angle = curand_uniform(state) * 6.2831855f;
  return make_float2(radius * sinf(angle), radius * cosf(angle));
}

__ANYWARP_DRAW double2 curand_normal2_double(State* state) {
  double radius = sqrt(-2 * log(__anywarp_fine_uniform(state)));
  double angle = __anywarp_fine_uniform(state) * 6.283185307179586;
  return make_double2(radius * sin(angle), radius * cos(angle));
}

/* Defines curand_normal, curand_log_normal and curand_log_normal2; and curand_normal_double,
 * curand_log_normal_double and curand_log_normal2_double. The state keeps the second of a pair. */
#define __ANYWARP_NORMALS(T, suffix, exponential)                                     \
  __ANYWARP_DRAW T curand_normal##suffix(State* state) {                              \
    state->boxmuller_flag##suffix ^= 1;                                               \
    if (!state->boxmuller_flag##suffix)                                               \
      return state->boxmuller_extra##suffix;                                          \
    T##2 pair = curand_normal2##suffix(state);                                        \
    state->boxmuller_extra##suffix = pair.y;                                          \
    return pair.x;                                                                    \
  }                                                                                   \
  __ANYWARP_DRAW T curand_log_normal##suffix(State* state, T mean, T deviation) {     \
    return exponential(mean + deviation * curand_normal##suffix(state));              \
  }                                                                                   \
  __ANYWARP_DRAW T##2 curand_log_normal2##suffix(State* state, T mean, T deviation) { \
    T##2 pair = curand_normal2##suffix(state);                                        \
    return make_##T##2(exponential(mean + deviation * pair.x),                        \
                       exponential(mean + deviation * pair.y));                       \
  }
__ANYWARP_NORMALS(float, , expf)
__ANYWARP_NORMALS(double, _double, exp)
#undef __ANYWARP_NORMALS

/* By inversion for a small mean, and else by Hoermann's transformed rejection. */
__ANYWARP_DRAW unsigned int curand_poisson(State* state, double lambda) {
  if (!(lambda >= 10)) {
    double term = exp(-lambda), rest = __anywarp_fine_uniform(state);
    unsigned int k = 0;
    for (; rest > term && term > 0; term *= lambda / ++k)
      rest -= term;
    return k;
  }
  double b = 0.931 + 2.53 * sqrt(lambda), a = -0.059 + 0.02483 * b;
  while (lambda < 4294967295.0) {
    double u = __anywarp_fine_uniform(state) - 0.5, v = __anywarp_fine_uniform(state);
    double edge = 0.5 - fabs(u), k = floor((2 * a / edge + b) * u + lambda + 0.43);
    if (k < 0 || (edge < 0.013 && v > edge))
      continue;
    if ((edge >= 0.07 && v <= 0.9277 - 3.6224 / (b - 2)) ||
        log(v * (1.1239 + 1.1328 / (b - 3.4)) / (a / (edge * edge) + b)) <=
            k * log(lambda) - lambda - lgamma(k + 1))
      return (unsigned int)fmin(k, 4294967295.0);
  }
  return 4294967295u;
}

__ANYWARP_BOTH float4 curand_uniform4(curandStatePhilox4_32_10_t* state) {
  uint4 x = curand4(state);
  return make_float4(_curand_uniform(x.x), _curand_uniform(x.y), _curand_uniform(x.z),
                     _curand_uniform(x.w));
}

__ANYWARP_BOTH double2 curand_uniform2_double(curandStatePhilox4_32_10_t* state) {
  double first = __anywarp_fine_uniform(state);
  return make_double2(first, __anywarp_fine_uniform(state));
}

__ANYWARP_BOTH float4 curand_normal4(curandStatePhilox4_32_10_t* state) {
  float2 a = curand_normal2(state), b = curand_normal2(state);
  return make_float4(a.x, a.y, b.x, b.y);
}

__ANYWARP_BOTH float4 curand_log_normal4(curandStatePhilox4_32_10_t* state, float mean,
                                         float deviation) {
  float2 a = curand_log_normal2(state, mean, deviation);
  float2 b = curand_log_normal2(state, mean, deviation);
  return make_float4(a.x, a.y, b.x, b.y);
}

__ANYWARP_DRAW void skipahead_subsequence(unsigned long long count, State* state) {
  skipahead_sequence(count, state);
}

#undef __ANYWARP_DRAW
