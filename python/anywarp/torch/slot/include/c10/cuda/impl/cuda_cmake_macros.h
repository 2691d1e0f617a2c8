// PyTorch's CUDA build generates this header, and its CPU build lacks it.
#pragma once

#define C10_CUDA_BUILD_SHARED_LIBS
