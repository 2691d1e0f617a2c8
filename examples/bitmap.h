// Saves pixels as a .bmp file. A pixel is blue, green, red and alpha, and the bottom row is first.
#pragma once
#include <cstdint>
#include <cstdio>
#include <cstdlib>

inline void write_bitmap(const char* name, const uchar4* pixels, uint32_t width, uint32_t height) {
  const uint32_t header_bytes = 54, info_bytes = 40, one_plane_of_32_bits = 1 | 32 << 16;
  const uint32_t pixel_bytes = width * height * sizeof(uchar4);
  const uint32_t header[13] = {header_bytes + pixel_bytes, 0, header_bytes, info_bytes,
                               width, height, one_plane_of_32_bits, 0, pixel_bytes};
  FILE* file = fopen(name, "wb");
  if (!file || !fwrite("BM", 2, 1, file) || !fwrite(header, sizeof header, 1, file) ||
      !fwrite(pixels, pixel_bytes, 1, file) || fclose(file) != 0) {
    perror(name);
    exit(1);
  }
}
