// Fits a linear model by gradient descent. Each rank has a share of the samples, and NCCL adds
// their gradients, so any number of ranks that divides the samples finds the same weights.
//
//   anywarp cc data_parallel.cu -o train $(mpicxx --showme:compile) -lmpi -DOMPI_SKIP_MPICXX
//   mpirun -n 2 ./train
#include <cublas_v2.h>
#include <mpi.h>
#include <nccl.h>

#include <cmath>
#include <cstdio>

#define CHECK(call)                            \
  if ((call) != 0) {                           \
    fprintf(stderr, "%s has failed\n", #call); \
    MPI_Abort(MPI_COMM_WORLD, 1);              \
  }

constexpr int SAMPLES = 240, FEATURES = 4, STEPS = 20;

int main(int argc, char** argv) {
  int rank, ranks;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  ncclUniqueId id;
  ncclComm_t everyone;
  cublasHandle_t blas;
  CHECK(ncclGetUniqueId(&id));
  MPI_Bcast(&id, sizeof id, MPI_BYTE, 0, MPI_COMM_WORLD);
  CHECK(ncclCommInitRank(&everyone, ranks, id, rank));
  CHECK(cublasCreate(&blas));

  int n = SAMPLES / ranks;
  float *x, *y, *errors, *weights, *gradient;
  for (float** array : {&x, &y, &errors, &weights, &gradient}) {
    CHECK(cudaMallocManaged(array, n * FEATURES * sizeof(float)));
    CHECK(cudaMemset(*array, 0, n * FEATURES * sizeof(float)));
  }
  CHECK(cudaDeviceSynchronize());
  for (int i = 0; i < n; i++)
    for (int j = 0; j < FEATURES; j++) {
      x[i + j * n] = sinf((rank * n + i) * (j + 1) * 0.37f);
      y[i] += (j + 1) * x[i + j * n];
    }

  const float one = 1, minus_one = -1, zero = 0, rate = -0.3f / SAMPLES;
  for (int step = 0; step < STEPS; step++) {
    CHECK(cublasScopy(blas, n, y, 1, errors, 1));
    CHECK(
        cublasSgemv(blas, CUBLAS_OP_N, n, FEATURES, &one, x, n, weights, 1, &minus_one, errors, 1));
    CHECK(cublasSgemv(blas, CUBLAS_OP_T, n, FEATURES, &one, x, n, errors, 1, &zero, gradient, 1));
    CHECK(ncclAllReduce(gradient, gradient, FEATURES, ncclFloat, ncclSum, everyone, 0));
    CHECK(cublasSaxpy(blas, FEATURES, &rate, gradient, 1, weights, 1));
  }
  CHECK(cudaDeviceSynchronize());
  if (rank == 0)
    printf("weights %.3f %.3f %.3f %.3f\n", weights[0], weights[1], weights[2], weights[3]);
  CHECK(ncclCommDestroy(everyone));
  MPI_Finalize();
}
