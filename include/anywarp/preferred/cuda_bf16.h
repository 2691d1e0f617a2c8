// NVRTC finds this before a copy that a client brings, which would clash with our other headers.
#pragma clang system_header
#include "../../cuda_bf16.h"
