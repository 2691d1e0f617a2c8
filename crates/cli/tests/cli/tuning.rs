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
