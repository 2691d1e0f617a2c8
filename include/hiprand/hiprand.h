/* hipRAND's host API, by cuRAND. The constants have the values of cuRAND. */
#pragma once

#include "../hip/hip_runtime_api.h"
#include "../curand.h"
#include "../anywarp/hip/rand_names.h"
