/* cuSOLVER, whose functions all refuse. */
#pragma once

#include "anywarp/libraries/solver.h"
#include "cublas_v2.h"

#define CUSOLVER_VER_MAJOR 12
#define CUSOLVER_VER_MINOR 0
#define CUSOLVER_VER_PATCH 0
#define CUSOLVER_VERSION 12000
