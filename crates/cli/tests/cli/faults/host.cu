// The native method of Host.java.
__global__ void store(int** where) { **where = 1; }

extern "C" int Java_Host_run(void*, void*, bool strays) {
  int** where;
  cudaMallocManaged(&where, 16);
  *where = strays ? nullptr : (int*)(where + 1);
  store<<<64, 32>>>(where);
  int status = cudaDeviceSynchronize();
  cudaDeviceReset();
  return status;
}
