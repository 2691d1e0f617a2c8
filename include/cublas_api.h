/* cuBLAS, under the names that the library exports. */
#pragma once
#define CUBLAS_API_H_

#include "anywarp/libraries/blas.h"

#define CUBLAS_VER_MAJOR 13
#define CUBLAS_VER_MINOR 0
#define CUBLAS_VER_PATCH 0
#define CUBLAS_VER_BUILD 0
#define CUBLAS_VERSION 130000

#ifdef __cplusplus
/* Older programs name the type of the arithmetic with a data type. */
static inline cublasComputeType_t __anywarp_compute_type(cudaDataType type) {
  return type == CUDA_R_16F                         ? CUBLAS_COMPUTE_16F
         : type == CUDA_R_32I                       ? CUBLAS_COMPUTE_32I
         : type == CUDA_R_64F || type == CUDA_C_64F ? CUBLAS_COMPUTE_64F
         : type == CUDA_R_32F || type == CUDA_C_32F ? CUBLAS_COMPUTE_32F
                                                    : (cublasComputeType_t)0;
}

static inline cublasStatus_t cublasGemmEx(
    cublasHandle_t handle, cublasOperation_t ta, cublasOperation_t tb, int m, int n, int k,
    const void* alpha, const void* a, cudaDataType a_type, int lda, const void* b,
    cudaDataType b_type, int ldb, const void* beta, void* c, cudaDataType c_type, int ldc,
    cudaDataType compute, cublasGemmAlgo_t algorithm) {
  return cublasGemmEx(handle, ta, tb, m, n, k, alpha, a, a_type, lda, b, b_type, ldb, beta, c,
                      c_type, ldc, __anywarp_compute_type(compute), algorithm);
}

static inline cublasStatus_t cublasGemmBatchedEx(
    cublasHandle_t handle, cublasOperation_t ta, cublasOperation_t tb, int m, int n, int k,
    const void* alpha, const void* const* a, cudaDataType a_type, int lda, const void* const* b,
    cudaDataType b_type, int ldb, const void* beta, void* const* c, cudaDataType c_type, int ldc,
    int count, cudaDataType compute, cublasGemmAlgo_t algorithm) {
  return cublasGemmBatchedEx(handle, ta, tb, m, n, k, alpha, a, a_type, lda, b, b_type, ldb, beta,
                             c, c_type, ldc, count, __anywarp_compute_type(compute), algorithm);
}

static inline cublasStatus_t cublasGemmStridedBatchedEx(
    cublasHandle_t handle, cublasOperation_t ta, cublasOperation_t tb, int m, int n, int k,
    const void* alpha, const void* a, cudaDataType a_type, int lda, long long a_step,
    const void* b, cudaDataType b_type, int ldb, long long b_step, const void* beta, void* c,
    cudaDataType c_type, int ldc, long long c_step, int count, cudaDataType compute,
    cublasGemmAlgo_t algorithm) {
  return cublasGemmStridedBatchedEx(handle, ta, tb, m, n, k, alpha, a, a_type, lda, a_step, b,
                                    b_type, ldb, b_step, beta, c, c_type, ldc, c_step, count,
                                    __anywarp_compute_type(compute), algorithm);
}
#endif
