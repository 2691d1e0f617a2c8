/* hipFFT, by cuFFT. */
#pragma once

#include "../hip/hip_runtime_api.h"
#include "../cufft.h"
#include "../anywarp/hip/fft_names.h"

#define HIPFFT_BACKWARD CUFFT_INVERSE
