// Filters on images: separable, padded with zeros, on bytes, and the layers of a neural network.
#include "harness.h"

constexpr int RADIUS = 8, TAPS = 2 * RADIUS + 1, TILE = 16, MASK = 5;
__constant__ float taps[MASK * MASK];

__global__ void filter_rows(int w, const float* in, float* out) {
  __shared__ float line[256 + 2 * RADIUS];
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y, t = threadIdx.x + RADIUS;
  line[t] = x < w ? in[y * w + x] : 0;
  if (threadIdx.x < RADIUS) {
    line[t - RADIUS] = x >= RADIUS ? in[y * w + x - RADIUS] : 0;
    line[t + 256] = x + 256 < w ? in[y * w + x + 256] : 0;
  }
  __syncthreads();
  float sum = 0;
  for (int k = -RADIUS; k <= RADIUS; k++) sum += taps[k + RADIUS] * line[t + k];
  if (x < w) out[y * w + x] = sum;
}

__host__ __device__ inline float padded(int w, int h, int side, const float* mask, const float* in, int x, int y) {
  float sum = 0;
  for (int v = 0; v < side; v++)
    for (int u = 0; u < side; u++) {
      int row = y + v - side / 2, column = x + u - side / 2;
      if (row >= 0 && row < h && column >= 0 && column < w) sum += mask[v * side + u] * in[row * w + column];
    }
  return sum;
}

__global__ void convolve_padded(int w, int h, int side, const float* mask, const float* in, float* out) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < w && y < h) out[y * w + x] = padded(w, h, side, mask, in, x, y);
}

// The block's threads fill the tile as one line, whatever its shape.
__global__ void convolve_flat_tile(int w, int h, const float* in, float* out) {
  constexpr int WIDE = TILE + MASK - 1;
  __shared__ float tile[WIDE][WIDE];
  for (int i = threadIdx.y * TILE + threadIdx.x; i < WIDE * WIDE; i += TILE * TILE) {
    int row = blockIdx.y * TILE + i / WIDE - MASK / 2, column = blockIdx.x * TILE + i % WIDE - MASK / 2;
    tile[i / WIDE][i % WIDE] = row >= 0 && row < h && column >= 0 && column < w ? in[row * w + column] : 0;
  }
  __syncthreads();
  float sum = 0;
  for (int v = 0; v < MASK; v++)
    for (int u = 0; u < MASK; u++) sum += taps[v * MASK + u] * tile[threadIdx.y + v][threadIdx.x + u];
  int x = blockIdx.x * TILE + threadIdx.x, y = blockIdx.y * TILE + threadIdx.y;
  if (x < w && y < h) out[y * w + x] = sum;
}

__host__ __device__ inline unsigned char grey(const unsigned char* rgb) {
  return (unsigned char)fmaf(0.299f, rgb[0], fmaf(0.587f, rgb[1], 0.114f * rgb[2]));
}

__global__ void to_grey(int w, int h, const unsigned char* in, unsigned char* out) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < w && y < h) out[y * w + x] = grey(in + 3 * (y * w + x));
}

__host__ __device__ inline unsigned char median(int w, int h, const unsigned char* in, int x, int y) {
  if (x < 1 || y < 1 || x >= w - 1 || y >= h - 1) return 0;
  unsigned char window[9];
  for (int k = 0; k < 9; k++) window[k] = in[(y + k / 3 - 1) * w + x + k % 3 - 1];
  for (int i = 1; i < 9; i++) {
    unsigned char key = window[i];
    int j = i;
    for (; j > 0 && window[j - 1] > key; j--) window[j] = window[j - 1];
    window[j] = key;
  }
  return window[4];
}

__global__ void medians(int w, int h, const unsigned char* in, unsigned char* out) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < w && y < h) out[y * w + x] = median(w, h, in, x, y);
}

__host__ __device__ inline float neuron(int channels, int n, int side, const float* weights, const float* in, int i) {
  int m = n - side + 1, x = i % m, y = i / m % m, filter = i / (m * m);
  float sum = 0;
  for (int c = 0; c < channels; c++)
    for (int v = 0; v < side; v++)
      for (int u = 0; u < side; u++)
        sum += weights[((filter * channels + c) * side + v) * side + u] * in[(c * n + y + v) * n + x + u];
  return fmaxf(sum, 0);
}

__global__ void layer(int count, int channels, int n, int side, const float* weights, const float* in, float* out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) out[i] = neuron(channels, n, side, weights, in, i);
}

__global__ void normalise(int width, const float* in, float* out) {
  __shared__ float sums[128], squares[128];
  const float* row = in + blockIdx.x * width;
  float sum = 0, square = 0;
  for (int i = threadIdx.x; i < width; i += blockDim.x) sum += row[i], square += row[i] * row[i];
  sums[threadIdx.x] = sum, squares[threadIdx.x] = square;
  __syncthreads();
  for (int half = blockDim.x / 2; half > 0; half /= 2) {
    if (threadIdx.x < half) sums[threadIdx.x] += sums[threadIdx.x + half], squares[threadIdx.x] += squares[threadIdx.x + half];
    __syncthreads();
  }
  float mean = sums[0] / width, scale = rsqrtf(squares[0] / width - mean * mean + 1e-5f);
  for (int i = threadIdx.x; i < width; i += blockDim.x) out[blockIdx.x * width + i] = (row[i] - mean) * scale;
}

int main(int argc, char**) {
  // Sizes are not constants, so that the loops know no more than the kernels.
  const int w = 1999 + argc, h = w, side = MASK * argc;
  Array<float> in(w * h, noise), found(w * h), wanted(w * h), mask(1 << 14, [](int i) { return noise(-i) - 0.4f; });
  cudaMemcpyToSymbol(taps, mask.data, sizeof taps);
  dim3 block(TILE, TILE), grid(blocks_for(w, TILE), blocks_for(h, TILE));
  auto pixels = [&](auto& out, auto pixel) {
    return [=, out = out.data] {
#pragma omp parallel for
      for (int y = 0; y < h; y++)
        for (int x = 0; x < w; x++) out[y * w + x] = pixel(x, y);
    };
  };

  compare("filter_rows", found, wanted, [&] { filter_rows<<<dim3(blocks_for(w, 256), h), 256>>>(w, in, found); },
          pixels(wanted, [&](int x, int y) {
            float sum = 0;
            for (int k = 0; k < TAPS; k++)
              if (x + k >= RADIUS && x + k - RADIUS < w) sum += mask[k] * in[y * w + x + k - RADIUS];
            return sum;
          }));
  auto convolve = pixels(wanted, [&](int x, int y) { return padded(w, h, side, mask, in, x, y); });
  compare("convolve_padded", found, wanted, [&] { convolve_padded<<<grid, block>>>(w, h, side, mask, in, found); }, convolve);
  compare("convolve_flat_tile", found, wanted, [&] { convolve_flat_tile<<<grid, block>>>(w, h, in, found); }, convolve);

  Array<unsigned char> bytes(3 * w * h, mix), image(w * h), image_wanted(w * h);
  compare("grey", image, image_wanted, [&] { to_grey<<<grid, block>>>(w, h, bytes, image); },
          pixels(image_wanted, [in = bytes.data, w](int x, int y) { return grey(in + 3 * (y * w + x)); }));
  compare("median", image, image_wanted, [&] { medians<<<grid, block>>>(w, h, bytes, image); },
          pixels(image_wanted, [&](int x, int y) { return median(w, h, bytes, x, y); }));

  const int channels = 16 * argc, n = 113 + argc, count = 32 * (n - 2) * (n - 2);
  compare("layer", found, wanted, [&] { layer<<<blocks_for(count, 256), 256>>>(count, channels, n, 2 + argc, mask, in, found); },
          each(count, wanted, [&](int i) { return neuron(channels, n, 2 + argc, mask, in, i); }));
  const int width = 768 * argc, rows = w * h / width;
  compare("normalise", found, wanted, [&] { normalise<<<rows, 128>>>(width, in, found); }, [&] {
#pragma omp parallel for
    for (int first = 0; first < rows * width; first += width) {
      float sum = 0, square = 0;
#pragma omp simd reduction(+ : sum, square)
      for (int i = first; i < first + width; i++) sum += in[i], square += in[i] * in[i];
      float mean = sum / width, scale = 1 / std::sqrt(square / width - mean * mean + 1e-5f);
      for (int i = first; i < first + width; i++) wanted[i] = (in[i] - mean) * scale;
    }
  });
  return failures;
}
