// Under a mask, a result takes its sign from the value that the other lanes keep. With one vector of
// threads, the constant that picks the sign is read from memory where it is used.
#include <cuda_bf16.h>

#include "../dialect/expect.h"

__global__ void keep_positive(nv_bfloat16* values) {
  const float value = values[threadIdx.x];
  values[threadIdx.x] = value > 0 ? value : expm1f(value);
}

int main() {
  nv_bfloat16* values = managed_zeros<nv_bfloat16>(16);
  for (int i = 0; i < 16; i++) values[i] = i % 2 ? 2 : -50;
  keep_positive<<<1, 16>>>(values);
  EXPECT(finished());
  for (int i = 0; i < 16; i++) EXPECT(float(values[i]) == (i % 2 ? 2 : -1));
  return failures;
}
