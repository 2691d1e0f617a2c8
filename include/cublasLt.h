/* cuBLASLt: matrix products with layouts and epilogues. */
#pragma once

#include "anywarp/libraries/blas_lt.h"
#include "cublas_api.h"
