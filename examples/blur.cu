// Step 2: blurs a picture, one thread to a pixel. It writes sharp.bmp and blurred.bmp.
#include <cmath>

#include "bitmap.h"
#include "errors.h"

const int WIDTH = 300, HEIGHT = 200, PIXELS = WIDTH * HEIGHT, RADIUS = 3;

// The mean of the pixels around (x, y) that lie within the picture.
__host__ __device__ float mean_around(const float* image, int x, int y) {
  float sum = 0, count = 0;
  for (int row = max(y - RADIUS, 0); row <= min(y + RADIUS, HEIGHT - 1); row++)
    for (int column = max(x - RADIUS, 0); column <= min(x + RADIUS, WIDTH - 1); column++) {
      sum += image[row * WIDTH + column];
      count++;
    }
  return sum / count;
}

__global__ void blur(const float* in, float* out) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < WIDTH && y < HEIGHT) out[y * WIDTH + x] = mean_around(in, x, y);
}

void save(const char* name, const float* image) {
  static uchar4 pixels[PIXELS];
  for (int i = 0; i < PIXELS; i++)
    pixels[i] = make_uchar4(90 + 130 * image[i], 40 + 200 * image[i], 20 + 235 * image[i], 255);
  write_bitmap(name, pixels, WIDTH, HEIGHT);
}

int main() {
  static float sharp[PIXELS], blurred[PIXELS];
  for (int i = 0; i < PIXELS; i++) {
    int x = i % WIDTH - WIDTH / 2, y = i / WIDTH - HEIGHT / 2;
    sharp[i] = (x * x + y * y) / 1200 % 2; // Rings, which get finer outwards.
  }

  float *in, *out;
  CHECK(cudaMalloc(&in, sizeof sharp));
  CHECK(cudaMalloc(&out, sizeof blurred));
  CHECK(cudaMemcpy(in, sharp, sizeof sharp, cudaMemcpyHostToDevice));
  dim3 block(32, 8), grid((WIDTH + 31) / 32, (HEIGHT + 7) / 8);
  blur<<<grid, block>>>(in, out);
  FINISH();
  CHECK(cudaMemcpy(blurred, out, sizeof blurred, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(in));
  CHECK(cudaFree(out));

  int wrong = 0;
  for (int i = 0; i < PIXELS; i++)
    wrong += !(fabsf(blurred[i] - mean_around(sharp, i % WIDTH, i / WIDTH)) < 1e-5f);
  save("sharp.bmp", sharp);
  save("blurred.bmp", blurred);
  printf("%d pixels, %d wrong; wrote sharp.bmp and blurred.bmp\n", PIXELS, wrong);
  return wrong != 0;
}
