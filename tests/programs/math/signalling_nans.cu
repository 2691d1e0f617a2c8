// A minimum, a maximum and a choice pass over a signalling NaN, also beside a constant.
#include <cstdio>

constexpr int THREADS = 32, FORMS = 6;

template <class T>
__global__ void extremes(const T* in, T* out) {
  const T x = in[threadIdx.x], same = in[0];
  out += threadIdx.x * FORMS;
  out[0] = fmin(x, T(2));
  out[1] = fmax(x, T(2));
  out[2] = fmin(same, T(2));
  out[3] = fmin(x, T(0)) + 2;
  out[4] = x < 2 ? x : 2;
  out[5] = same > 2 ? same : 2;
}

template <class T, class Bits>
int count_wrong(Bits nan) {
  T* values;
  cudaMallocManaged(&values, THREADS * (1 + FORMS) * sizeof(T));
  for (int i = 0; i < THREADS; i++) memcpy(&values[i], &nan, sizeof nan);
  extremes<<<1, THREADS>>>(values, values + THREADS);
  int wrong = cudaDeviceSynchronize() != cudaSuccess;
  for (int i = 0; i < THREADS * FORMS; i++) {
    const T got = values[THREADS + i];
    if (got != 2) wrong++, printf("form %d in %zu bytes gives %f\n", i % FORMS, sizeof(T), got);
  }
  return wrong;
}

int main() { return count_wrong<float>(0xff800001u) + count_wrong<double>(0x7ff0000000000001ull) != 0; }
