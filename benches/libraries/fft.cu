// cuFFT beside FFTW, with its measured plans and as many threads as the device has. Each time is
// the least of interleaved runs.
//
//   anywarp run -O2 -lfftw3 -lfftw3f -lfftw3_threads -lfftw3f_threads fft.cu
#include <cufft.h>
#include <fftw3.h>

#include <ctime>
#include <functional>
#include <numeric>
#include <string>
#include <vector>

#include "../harness.h"

struct Case {
  cufftType type;
  std::vector<int> axes;
  int batch;
};

#define FFTW_PLANNER(R, prefix)                                                                  \
  std::function<void()> plan_fftw(Case c, int kind, R* in, R* out, int signal, int spectrum) {   \
    auto *from = (prefix##_complex*)in, *to = (prefix##_complex*)out;                            \
    int rank = c.axes.size(), *n = c.axes.data();                                                \
    auto plan = kind == CUFFT_C2C ? prefix##_plan_many_dft(rank, n, c.batch, from, 0, 1, signal, \
                                                           to, 0, 1, signal, -1, FFTW_MEASURE)   \
                : kind == CUFFT_R2C                                                              \
                    ? prefix##_plan_many_dft_r2c(rank, n, c.batch, in, 0, 1, signal, to, 0, 1,   \
                                                 spectrum, FFTW_MEASURE)                         \
                    : prefix##_plan_many_dft_c2r(rank, n, c.batch, from, 0, 1, spectrum, out, 0, \
                                                 1, signal, FFTW_MEASURE);                       \
    return [=] { prefix##_execute(plan); };                                                      \
  }
FFTW_PLANNER(float, fftwf)
FFTW_PLANNER(double, fftw)

int threads = 1;

// One thread is timed by the processor's time, which other programs do not add to.
template <class Run> double ms(Run run) {
  timespec start, end;
  clockid_t clock = threads == 1 ? CLOCK_PROCESS_CPUTIME_ID : CLOCK_MONOTONIC;
  clock_gettime(clock, &start), run(), clock_gettime(clock, &end);
  return (end.tv_sec - start.tv_sec) * 1e3 + (end.tv_nsec - start.tv_nsec) / 1e6;
}

// Gives FFTW's time over ours.
template <class R> double measure(const std::string& name, Case c, int kind) {
  int signal = std::accumulate(c.axes.begin(), c.axes.end(), 1, std::multiplies<>());
  int spectrum = signal / c.axes.back() * (c.axes.back() / 2 + 1), room = 2 * signal * c.batch;
  Array<R> in(room), found(room), wanted(room), source(room, [](int i) { return noise(i) - 0.5f; });
  if (kind == CUFFT_C2R) {
    auto make_spectrum = plan_fftw(c, CUFFT_R2C, in.data, source.data, signal, spectrum);
    std::generate_n(in.data, room, [i = 0]() mutable { return noise(i++) - 0.5f; });
    make_spectrum();
  }
  auto fftw = plan_fftw(c, kind, in.data, wanted.data, signal, spectrum);
  cufftHandle plan;
  if (cufftPlanMany(&plan, c.axes.size(), c.axes.data(), 0, 1, 0, 0, 1, 0, c.type, c.batch))
    std::abort();
  auto cufft = [&] {
    if (cufftXtExec(plan, in, found, CUFFT_FORWARD) || cudaDeviceSynchronize())
      std::abort();
  };
  // A transform to real numbers may destroy its input.
  auto fresh = [&](auto run) { return std::copy_n(source.data, room, in.data), ms(run); };
  double ours = INFINITY, theirs = INFINITY;
  for (int round = 0; round < 40; round++)
    ours = std::min(ours, fresh(cufft)), theirs = std::min(theirs, fresh(fftw));
  cufftDestroy(plan);

  double error = 0, norm = 0;
  for (int i = 0; i < c.batch * (kind == CUFFT_C2C   ? 2 * signal
                                 : kind == CUFFT_R2C ? 2 * spectrum
                                                     : signal);
       i++)
    error += std::pow(found[i] - wanted[i], 2), norm += std::pow(wanted[i], 2);
  bool agrees = std::sqrt(error / norm) < (sizeof(R) == 4 ? 1e-6 : 2e-15);
  failures += !agrees;
  std::printf("%-24s %7.3f ms  FFTW %7.3f ms  ratio %5.2f  %s\n", name.c_str(), ours, theirs,
              theirs / ours, agrees ? "ok" : "WRONG");
  return theirs / ours;
}

int main() {
  cudaDeviceGetAttribute(&threads, cudaDevAttrMultiProcessorCount, 0);
  fftw_init_threads(), fftw_plan_with_nthreads(threads);
  fftwf_init_threads(), fftwf_plan_with_nthreads(threads);
  // FFTW_WISDOM names a file that keeps the plans, which take a minute to measure.
  const char *only = std::getenv("WORKLOAD"), *wisdom = std::getenv("FFTW_WISDOM");
  std::string files[2] = {wisdom ? wisdom : "", wisdom ? wisdom + std::string("f") : ""};
  fftw_import_wisdom_from_filename(files[0].c_str());
  fftwf_import_wisdom_from_filename(files[1].c_str());

  const Case cases[] = {
      {CUFFT_C2C, {64}, 4096},      {CUFFT_C2C, {1024}, 256},     {CUFFT_C2C, {1000}, 256},
      {CUFFT_C2C, {1009}, 64},      {CUFFT_C2C, {16384}, 16},     {CUFFT_C2C, {1 << 20}, 1},
      {CUFFT_C2C, {512, 512}, 1},   {CUFFT_C2C, {64, 64, 64}, 1}, {CUFFT_Z2Z, {1024}, 128},
      {CUFFT_Z2Z, {512, 512}, 1},   {CUFFT_R2C, {1024}, 512},     {CUFFT_R2C, {1 << 20}, 1},
      {CUFFT_R2C, {1024, 1024}, 1}, {CUFFT_C2R, {1024}, 512},     {CUFFT_C2R, {1024, 1024}, 1},
      {CUFFT_D2Z, {4096}, 64},      {CUFFT_Z2D, {64, 64, 64}, 1}};
  double logarithms = 0, count = 0;
  for (const Case& c : cases) {
    bool is_double = c.type >= CUFFT_Z2Z;
    int kind = c.type - is_double * (CUFFT_Z2Z - CUFFT_C2C);
    std::string name = kind == CUFFT_C2C   ? (is_double ? "Z2Z" : "C2C")
                       : kind == CUFFT_R2C ? (is_double ? "D2Z" : "R2C")
                                           : (is_double ? "Z2D" : "C2R");
    for (const int& axis : c.axes)
      name += (&axis == c.axes.data() ? " " : "x") + std::to_string(axis);
    name += c.batch > 1 ? ", " + std::to_string(c.batch) + " times" : "";
    if (only && !std::strstr(name.c_str(), only))
      continue;
    logarithms += std::log((is_double ? measure<double> : measure<float>)(name, c, kind)), count++;
    fftw_export_wisdom_to_filename(files[0].c_str());
    fftwf_export_wisdom_to_filename(files[1].c_str());
  }
  std::printf("geometric mean on %d threads: %.2f\n", threads, std::exp(logarithms / count));
  return failures != 0;
}
