//! Tuned code rests on what launches have shown so far, and must give way when that changes.

use crate::project::{Project, SUM};

fn run_tuned(source: &str) -> String {
    Project::with(&[("a.cu", source)]).output("ANYWARP_CPU_TUNE=1 anywarp run a.cu")
}

#[test]
fn arguments_that_were_taken_for_constants_may_change() {
    let source = r#"#include <cstdio>
__global__ void sum(int count, int step, int divisor, int* out) {
  int total = 0;
  for (int k = 0; k < count; k++) total += (threadIdx.x + k * step) / divisor;
  out[threadIdx.x] = total;
}
int main() {
  int* out;
  cudaMallocManaged(&out, 32 * sizeof(int));
  int launches[][3] = {{3, 2, 5}, {3, 2, 5}, {4, 2, 5}, {4, 9, 5}, {4, 9, 2}, {3, 2, 5}};
  for (auto& [count, step, divisor] : launches) {
    sum<<<1, 32>>>(count, step, divisor, out);
    cudaDeviceSynchronize();
    printf("%d ", out[31]);
  }
}"#;
    assert_eq!(run_tuned(source), "19 19 26 34 88 19 ");
}

#[test]
fn atomics_that_are_held_back_round_one_by_one_and_are_seen_through_an_alias() {
    let source = r#"#include <cstdio>
#include <initializer_list>
__global__ void add(float* sums, int mask, const float* watched, float* seen) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  atomicAdd(&sums[i & mask], 1.0f);
  seen[i] = watched[i];
}
int main() {
  const int n = 1 << 18;
  float *sums, *other, *seen;
  for (float** array : {&sums, &other, &seen}) cudaMallocManaged(array, n * sizeof(float)), cudaMemset(*array, 0, n * sizeof(float));
  cudaDeviceSynchronize();
  sums[1] = 16777216;
  add<<<n / 256, 256>>>(sums, 1, other, seen);
  cudaDeviceSynchronize();
  printf("%.0f %.0f ", sums[0], sums[1]);
  add<<<n / 256, 256>>>(sums, n - 1, sums, seen);
  cudaDeviceSynchronize();
  int updated = 0;
  for (int i = 2; i < n; i++) updated += seen[i] == 1;
  printf("%d", updated);
}"#;
    assert_eq!(run_tuned(source), "131072 16777216 262142");
}

#[test]
fn a_bad_number_of_threads_is_refused() {
    let project = Project::with(&[("a.cu", SUM)]);
    for count in ["many", "0", "5000"] {
        let output = project.shell(&format!("ANYWARP_CPU_THREADS={count} anywarp run a.cu"));
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            message.contains("ANYWARP_CPU_THREADS must be a number from 1 to 1024"),
            "{message}"
        );
    }
}

#[test]
fn a_pointer_to_the_end_of_an_array_is_an_alias_of_it() {
    let source = r#"#include <cstdio>
__global__ void add(int* end, const int* begin, int* seen) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, j = i % 1024;
  atomicAdd(end - 1 - j, 1);
  seen[i] = begin[1023 - j];
}
int main() {
  const int n = 1 << 18;
  int *counts, *neighbour, *seen, missed = 0;
  cudaMalloc(&counts, 4096), cudaMalloc(&neighbour, 4096), cudaMallocManaged(&seen, n * sizeof(int));
  cudaMemset(counts, 0, 4096);
  add<<<n / 256, 256>>>(counts + 1024, counts, seen);
  cudaDeviceSynchronize();
  for (int i = 0; i < n; i++) missed += seen[i] == 0;
  printf("%d", missed);
}"#;
    assert_eq!(run_tuned(source), "0");
}

#[test]
fn blocks_that_run_row_by_row_keep_their_own_bounds_and_numbers() {
    let source = r#"#include <cassert>
#include <cstdio>
__global__ void mark(int n, int* out) {
  int base = blockIdx.x * 256;
  if ((int)threadIdx.y < n - base) out[base + threadIdx.y] = 1;
}
__global__ void insist(const int* in) { assert(in[blockIdx.x * 256 + threadIdx.y] != 2); }
int main() {
  int *out, marked = 0;
  cudaMallocManaged(&out, 64 * 256 * sizeof(int)), cudaMemset(out, 0, 64 * 256 * sizeof(int));
  mark<<<64, dim3(1, 256)>>>(63 * 256 + 5, out);
  cudaDeviceSynchronize();
  for (int i = 0; i < 64 * 256; i++) marked += out[i];
  out[5 * 256] = 2;
  insist<<<64, dim3(1, 256)>>>(out);
  printf("%d %s", marked, cudaGetErrorName(cudaDeviceSynchronize()));
}"#;
    let project = Project::with(&[("a.cu", source)]);
    let output = project.shell("ANYWARP_CPU_THREADS=1 ANYWARP_CPU_TUNE=1 anywarp run a.cu");
    assert_eq!(String::from_utf8_lossy(&output.stdout), "16133 cudaErrorAssert");
    assert!(String::from_utf8_lossy(&output.stderr).contains("block: [5,0,0]"));
}

#[test]
fn a_thread_walks_along_its_row_of_a_sparse_matrix() {
    let source = r#"#include <cstdio>
__global__ void sum(const int* starts, const int* columns, const int* x, int* y) {
  int row = threadIdx.x, total = 0;
  for (int e = starts[row]; e < starts[row + 1]; e++) total += x[columns[e]];
  y[row] = total;
}
int main() {
  int* memory;
  cudaMallocManaged(&memory, 4096 * sizeof(int));
  int *starts = memory, *columns = memory + 3000, *x = memory + 100, *y = memory + 200;
  for (int row = 0; row <= 32; row++) starts[row] = row * (row - 1) / 2 - 100;
  for (int e = -100; e < 396; e++) columns[e] = (e + 100) % 2;
  x[0] = 1, x[1] = 100;
  sum<<<1, 32>>>(starts, columns, x, y);
  cudaDeviceSynchronize();
  printf("%d %d %d %d", y[0], y[1], y[3], y[31]);
}"#;
    assert_eq!(run_tuned(source), "0 1 201 1615");
}

#[test]
fn large_outputs_are_whole_wherever_they_start() {
    let source = r#"#include <cstdio>
__global__ void count(int n, int first, int* out) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x) out[i] = first + i;
}
int main() {
  const int n = 5000003;
  int *out, right = 0;
  cudaMallocManaged(&out, (n + 1) * sizeof(int));
  for (int shift = 0; shift < 2; shift++) {
    count<<<1024, 256>>>(n, 7 * shift, out + shift);
    cudaDeviceSynchronize();
    for (int i = 0; i < n; i++) right += out[shift + i] == 7 * shift + i;
  }
  printf("%d", right);
}"#;
    assert_eq!(run_tuned(source), "10000006");
}
