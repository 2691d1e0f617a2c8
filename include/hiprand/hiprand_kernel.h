/* hipRAND's device API, by cuRAND. */
#pragma once

#include "../hip/hip_runtime_api.h"
#include "../curand_kernel.h"
#include "hiprand.h"

#define hiprand curand
