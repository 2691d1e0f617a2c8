// Step 10: causal attention, as in a language model, one warp to a token and one lane to a feature.
// A token's output is a mean of the values so far, weighted by how well their keys fit its query.
#include <cmath>

#include "errors.h"

const int TOKENS = 64, FEATURES = 24;
const unsigned ALL_LANES = 0xffffffff;

// Gives each lane the sum of `x` over the warp.
__device__ float warp_sum(float x) {
  for (int distance = 16; distance > 0; distance /= 2) x += __shfl_xor_sync(ALL_LANES, x, distance);
  return x;
}

__global__ void attend(const float* q, const float* k, const float* v, float* out) {
  int token = blockIdx.x, lane = threadIdx.x;
  bool is_used = lane < FEATURES;
  float query = is_used ? q[token * FEATURES + lane] / sqrtf(FEATURES) : 0;

  // Weights are kept relative to the best score so far, so that expf cannot overflow.
  float best = -INFINITY, weights = 0, blend = 0;
  for (int other = 0; other <= token; other++) {
    float score = warp_sum(is_used ? query * k[other * FEATURES + lane] : 0);
    float new_best = fmaxf(best, score);
    float shrink = expf(best - new_best), weight = expf(score - new_best);
    weights = weights * shrink + weight;
    if (is_used) blend = blend * shrink + weight * v[other * FEATURES + lane];
    best = new_best;
  }
  if (is_used) out[token * FEATURES + lane] = blend / weights;
}

// One element of the output, straight from the definition.
double expected(const float* q, const float* k, const float* v, int token, int feature) {
  double weights = 0, blend = 0;
  for (int other = 0; other <= token; other++) {
    double score = 0;
    for (int f = 0; f < FEATURES; f++) score += q[token * FEATURES + f] * k[other * FEATURES + f];
    double weight = exp(score / sqrt(FEATURES));
    weights += weight;
    blend += weight * v[other * FEATURES + feature];
  }
  return blend / weights;
}

int main() {
  const int n = TOKENS * FEATURES;
  float* all;
  CHECK(cudaMallocManaged(&all, 4 * n * sizeof(float)));
  for (int i = 0; i < 3 * n; i++) all[i] = 4.0 * rand() / RAND_MAX - 2;
  float *q = all, *k = all + n, *v = all + 2 * n, *out = all + 3 * n;

  attend<<<TOKENS, 32>>>(q, k, v, out);
  FINISH();

  int wrong = 0;
  for (int i = 0; i < n; i++)
    wrong += !(fabs(out[i] - expected(q, k, v, i / FEATURES, i % FEATURES)) < 1e-4);
  printf("%d tokens of %d features, %d wrong\n", TOKENS, FEATURES, wrong);
  CHECK(cudaFree(all));
  return wrong != 0;
}
