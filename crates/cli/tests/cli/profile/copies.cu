// The size of each copy is a bit of its own, so a sum of sizes tells which copies it holds.
int main() {
  static char pageable[4096], registered[4096] __attribute__((aligned(4096)));
  char *device, *pinned, *managed;
  cudaMalloc(&device, 8192);
  cudaMallocHost(&pinned, 4096);
  cudaMallocManaged(&managed, 4096);
  cudaHostRegister(registered, sizeof registered, 0);
  cudaArray_t array;
  cudaChannelFormatDesc bytes = cudaCreateChannelDesc<char>();
  cudaMallocArray(&array, &bytes, 2048, 1);

  cudaMemcpy(device, pageable, 1, cudaMemcpyDefault);
  cudaMemcpyAsync(device, pageable, 2, cudaMemcpyDefault);
  cudaMemcpy(device, pinned, 4, cudaMemcpyHostToDevice);
  cudaMemcpy(managed, registered, 8, cudaMemcpyDefault);
  cudaMemcpy(pageable, device, 16, cudaMemcpyDefault);
  cudaMemcpy(pinned, managed, 32, cudaMemcpyDefault);
  cudaMemcpy2DFromArray(pageable, 64, array, 0, 0, 64, 1, cudaMemcpyDefault);
  cudaMemcpy(device + 4096, device, 128, cudaMemcpyDefault);
  cudaMemcpy2DToArray(array, 0, 0, device, 256, 256, 1, cudaMemcpyDefault);
  cudaMemcpy(pinned, pageable, 512, cudaMemcpyDefault);
  cudaDeviceSynchronize();
  return cudaGetLastError();
}
