// NVRTC finds this before a copy that a client brings, which would clash with our other headers.
#pragma clang system_header
#include "../../cuda_fp8.h"
