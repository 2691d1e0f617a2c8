// Counted loops of every direction and comparison take the right number of turns, however short
// they are and however near their counter comes to wrapping.
#include <climits>

#include "../headers/expect.h"

enum Form { below, up_to, differs, above, down_to, differs_down, strided, FORMS };

template <class T> __host__ __device__ __noinline__ unsigned turns(Form form, T low, T high, T step) {
  unsigned hash = 1;
  auto turn = [&](T i) { hash = (hash ^ hash >> 7) * 31 + unsigned(i); };
  switch (form) {
  case below: for (T i = low; i < high; i += 2) turn(i); break;
  case up_to: for (T i = low; i <= high; i += 3) turn(i); break;
  case differs: for (T i = low; i != high; i++) turn(i); break;
  case above: for (T i = high; i > low; i -= 2) turn(i); break;
  case down_to: for (T i = high; i >= low; i -= 3) turn(i); break;
  case differs_down: for (T i = high; i != low; i--) turn(i); break;
  default: for (T i = low; i < high; i += step) turn(i);
  }
  return hash;
}

template <class T> __global__ void count(unsigned* hashes, T low, T step) {
  hashes[blockIdx.x * blockDim.x + threadIdx.x] = turns<T>(Form(blockIdx.x), low, low + threadIdx.x, step);
}

template <class T> void check(T low) {
  constexpr int LENGTHS = 64;
  unsigned* hashes = managed<unsigned>(FORMS * LENGTHS);
  count<T><<<FORMS, LENGTHS>>>(hashes, low, 3);
  EXPECT(cudaDeviceSynchronize() == cudaSuccess);
  for (int i = 0; i < FORMS * LENGTHS; i++)
    EXPECT(hashes[i] == turns<T>(Form(i / LENGTHS), low, low + i % LENGTHS, 3));
}

// An index may wrap where the counter does not.
template <class Index>
__host__ __device__ __noinline__ unsigned long long widened(unsigned first, int turns) {
  unsigned long long hash = 1;
  for (int i = 0; i < turns; i++)
    hash = (hash ^ hash >> 7) + ((12ll * Index(first + 3 * i)) ^ (hash + Index(first - i)));
  return hash;
}

template <class Index> __global__ void widen(unsigned long long* hashes, unsigned first) {
  hashes[threadIdx.x] = widened<Index>(first + threadIdx.x, 29);
}

template <class Index> void check_wrapping(unsigned edge) {
  unsigned long long* hashes = managed<unsigned long long>(128);
  widen<Index><<<1, 128>>>(hashes, edge - 90);
  EXPECT(cudaDeviceSynchronize() == cudaSuccess);
  for (int i = 0; i < 128; i++) EXPECT(hashes[i] == widened<Index>(edge - 90 + i, 29));
}

int main() {
  check_wrapping<int>(INT_MAX);
  check_wrapping<unsigned>(UINT_MAX);
  for (int low : {INT_MIN + 3, -20, INT_MAX - 67}) check(low);
  for (unsigned low : {3u, INT_MAX - 20u, UINT_MAX - 67}) check(low);
  for (long long low : {-20ll, UINT_MAX - 20ll, LLONG_MAX - 67}) check(low);
  return failures();
}
