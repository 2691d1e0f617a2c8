// `mma` and `wmma` against plain sums, once in a kernel and many times, and after lanes have waited
// for each other. All numbers are whole, so every sum is exact.
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <mma.h>

#include "../dialect/expect.h"

namespace wmma = nvcuda::wmma;

// Bytes take their whole range, and wrap where they are unsigned.
template <class T> __host__ __device__ T number(int i, int k, int seed) {
  const int noise = (i * 37 + k * k * 11 + i * k * 5 + seed * 101) % 256 - 128;
  if constexpr (sizeof(T) == 1) return T(noise);
  else return T(float(noise % 4));
}

template <class A, class B> __host__ __device__ int expected(int row, int column, int depth, int times) {
  int sum = row - column;
  for (int time = 0; time < times; time++)
    for (int k = 0; k < depth; k++) sum += int(float(number<A>(row, k, time))) * int(float(number<B>(column, k, 9)));
  return sum;
}

// Word `word` of a row of `a`, or of a column of `b`.
template <class T> __device__ unsigned word_of(int line, int word, int seed) {
  constexpr int run = 4 / sizeof(T);
  T elements[run];
  for (int i = 0; i < run; i++) elements[i] = number<T>(line, word * run + i, seed);
  unsigned bits;
  memcpy(&bits, elements, 4);
  return bits;
}

#define FORM(Name, TypeA, TypeB, TypeSum, constraint, slab_count, text)                             \
  struct Name {                                                                                     \
    using A = TypeA;                                                                                \
    using B = TypeB;                                                                                \
    using Sum = TypeSum;                                                                            \
    static constexpr int slabs = slab_count;                                                        \
    static __device__ void add(Sum* d, const unsigned* a, const unsigned* b) {                      \
      asm volatile("mma.sync.aligned." text                                                         \
                   : constraint(d[0]), constraint(d[1]), constraint(d[2]), constraint(d[3])         \
                   : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));             \
    }                                                                                               \
  }
#define SHALLOW " {%0, %1, %2, %3}, {%4, %5}, {%8}, {%0, %1, %2, %3};"
#define DEEP " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
FORM(Halves, half, half, float, "+f", 2, "m16n8k16.row.col.f32.f16.f16.f32" DEEP);
FORM(Brains, nv_bfloat16, nv_bfloat16, float, "+f", 1, "m16n8k8.row.col.f32.bf16.bf16.f32" SHALLOW);
FORM(Bytes, signed char, signed char, int, "+r", 2, "m16n8k32.row.col.s32.s8.s8.s32" DEEP);
FORM(FewBytes, signed char, signed char, int, "+r", 1, "m16n8k16.row.col.s32.s8.s8.s32" SHALLOW);
FORM(Mixed, unsigned char, signed char, int, "+r", 1, "m16n8k16.row.col.s32.u8.s8.s32" SHALLOW);

template <class Form, int Times, bool Queues> __global__ void with_mma(int* found) {
  const int lane = threadIdx.x % 32, group = lane / 4, place = lane % 4;
  if (Queues) {
    __shared__ volatile unsigned turn;
    turn = 0;
    __syncthreads();
    while (turn != blockDim.x - 1 - threadIdx.x) {}
    turn = turn + 1;
  }
  typename Form::Sum d[4];
  unsigned a[Times][4], b[2];
  for (int i = 0; i < 4; i++) d[i] = group + i / 2 * 8 - (place * 2 + i % 2);
  for (int i = 0; i < 2; i++) b[i] = word_of<typename Form::B>(group, place + 4 * i, 9);
#pragma unroll 1
  for (int i = 0; i < 4 * Times; i++)
    a[i / 4][i % 4] = word_of<typename Form::A>(group + i % 2 * 8, place + i / 2 % 2 * 4, i / 4);
#pragma unroll
  for (int time = 0; time < Times; time++) Form::add(d, a[time], b);
  for (int i = 0; i < 4; i++) found[(threadIdx.x / 32 * 16 + group + i / 2 * 8) * 8 + place * 2 + i % 2] = d[i];
}

template <class Form, int Times, bool Queues = false> void check_mma() {
  using A = typename Form::A;
  int *found = managed_zeros<int>(256), wrong = 0;
  with_mma<Form, Times, Queues><<<1, 64>>>(found);
  EXPECT(finished());
  for (int i = 0; i < 256; i++)
    wrong += found[i] != expected<A, typename Form::B>(i / 8 % 16, i % 8, Form::slabs * 16 / sizeof(A), Times);
  EXPECT(wrong == 0);
}

template <int M, int N, class T, class Sum> __global__ void with_wmma(const T* a, const T* b, Sum* c) {
  wmma::fragment<wmma::matrix_a, M, N, 16, T, wmma::row_major> left;
  wmma::fragment<wmma::matrix_b, M, N, 16, T, wmma::col_major> right;
  wmma::fragment<wmma::accumulator, M, N, 16, Sum> sum;
  wmma::load_matrix_sync(left, a, 16);
  wmma::load_matrix_sync(right, b, 16);
  wmma::load_matrix_sync(sum, c, N, wmma::mem_row_major);
  wmma::mma_sync(sum, left, right, sum);
  wmma::store_matrix_sync(c, sum, N, wmma::mem_row_major);
}

template <int M, int N, class T, class Sum> void check_wmma() {
  T *a = managed_zeros<T>(32 * 16), *b = managed_zeros<T>(32 * 16);
  Sum* c = managed_zeros<Sum>(M * N);
  for (int i = 0; i < 32 * 16; i++) a[i] = number<T>(i / 16, i % 16, 0), b[i] = number<T>(i / 16, i % 16, 9);
  for (int i = 0; i < M * N; i++) c[i] = Sum(float(i / N - i % N));
  with_wmma<M, N><<<1, 32>>>(a, b, c);
  int wrong = !finished();
  for (int i = 0; i < M * N; i++) wrong += int(float(c[i])) != expected<T, T>(i / N, i % N, 16, 1);
  EXPECT(wrong == 0);
}

int main() {
  check_mma<Halves, 6>();
  check_mma<Brains, 1>();
  check_mma<FewBytes, 1, true>();
  check_mma<Bytes, 6>();
  check_mma<Mixed, 1>();
  check_wmma<16, 16, half, half>();
  check_wmma<32, 8, half, float>();
  check_wmma<8, 32, signed char, int>();
  return failures;
}
