// flags: -lhipblas -lhiprand -lhipfft -lrccl
// devices: cpu
#include <hip/hip_runtime.h>
#include <hipblas/hipblas.h>
#include <hipfft/hipfft.h>
#include <hiprand/hiprand_kernel.h>
#include <rccl/rccl.h>

#include "reference.h"

int main() {
  float *x = filled<float>(16), *y = managed<float>(16), two = 2;
  std::vector<Wide> wanted = widened(x, 16);
  for (Wide& value : wanted)
    value *= 2;
  hipblasHandle_t handle;
  EXPECT(hipblasCreate(&handle) == HIPBLAS_STATUS_SUCCESS);
  OK(hipblasSaxpy(handle, 16, &two, x, 1, y, 1));
  EXPECT(matches(y, wanted));

  hipfftHandle plan;
  OK(hipfftPlan1d(&plan, 2, HIPFFT_C2C, 1));
  OK(hipfftExecC2C(plan, (hipfftComplex*)x, (hipfftComplex*)y, HIPFFT_BACKWARD));
  EXPECT(matches(y, {x[0] + x[2], x[1] + x[3], x[0] - x[2], x[1] - x[3]}));

  hiprandGenerator_t generator;
  hiprandState state;
  hiprand_init(0, 0, 0, &state);
  OK(hiprandCreateGenerator(&generator, HIPRAND_RNG_PSEUDO_XORWOW));
  OK(hiprandGenerateUniform(generator, y, 1));
  EXPECT(matches(y, {hiprand_uniform(&state)}));
  return failures();
}
