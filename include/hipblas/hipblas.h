/* hipBLAS, by cuBLAS. The constants have the values of cuBLAS. */
#pragma once

#include "../hip/hip_runtime_api.h"
#include "../hip/hip_complex.h"
#include "../cublas_v2.h"
#include "../anywarp/hip/blas_names.h"

#define hipblasStatusToString cublasGetStatusName

typedef __half hipblasHalf;
typedef cuComplex hipblasComplex;
typedef cuDoubleComplex hipblasDoubleComplex;
