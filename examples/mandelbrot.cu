// Step 3: draws the Mandelbrot set, into mandelbrot.bmp or the file that an argument names.
#include <cmath>

#include "bitmap.h"
#include "errors.h"

#ifndef WIDTH
#define WIDTH 1600
#endif
#ifndef BLOCK_WIDTH
#define BLOCK_WIDTH 8
#endif

const int HEIGHT = WIDTH * 3 / 4, PIXELS = WIDTH * HEIGHT, MOST_STEPS = 500;
constexpr float SCALE = 3.2f / WIDTH;

__device__ unsigned char wave(float phase) { return 127.5f + 127.5f * cosf(phase); }

__global__ void mandelbrot(uchar4* pixels) {
  int column = blockIdx.x * blockDim.x + threadIdx.x;
  int row = blockIdx.y * blockDim.y + threadIdx.y;
  if (column >= WIDTH || row >= HEIGHT) return;

  float cx = (column - WIDTH / 2) * SCALE - 0.7f, cy = (row - HEIGHT / 2) * SCALE;
  float x = 0, y = 0;
  int steps = 0;
  for (; steps < MOST_STEPS && x * x + y * y < 256; steps++) {
    float next_x = x * x - y * y + cx;
    y = 2 * x * y + cy;
    x = next_x;
  }

  uchar4 colour = make_uchar4(0, 0, 0, 255);
  if (steps < MOST_STEPS) {
    float smooth_steps = steps + 4 - log2f(log2f(x * x + y * y));
    float phase = 2.6f + 0.15f * smooth_steps;
    colour = make_uchar4(wave(phase + 1), wave(phase + 0.6f), wave(phase), 255);
  }
  pixels[row * WIDTH + column] = colour;
}

int main(int argc, char** argv) {
  static uchar4 pixels[PIXELS];
  uchar4* out;
  CHECK(cudaMalloc(&out, sizeof pixels));
  dim3 block(BLOCK_WIDTH, 256 / BLOCK_WIDTH);
  dim3 grid((WIDTH + block.x - 1) / block.x, (HEIGHT + block.y - 1) / block.y);
  mandelbrot<<<grid, block>>>(out);
  FINISH();
  CHECK(cudaMemcpy(pixels, out, sizeof pixels, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(out));

  const char* name = argc > 1 ? argv[1] : "mandelbrot.bmp";
  write_bitmap(name, pixels, WIDTH, HEIGHT);

  // The set is black, and its area is about 1.507. A limit on the steps adds a thin rim.
  int black = 0;
  for (uchar4 pixel : pixels) black += pixel.x + pixel.y + pixel.z == 0;
  float area = black * SCALE * SCALE;
  printf("the set's area is about %.1f; wrote %s\n", area, name);
  return fabsf(area - 1.507f) > 0.04f;
}
