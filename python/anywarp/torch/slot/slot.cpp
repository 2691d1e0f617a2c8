// What PyTorch's CPU build lacks for the device "cuda", on top of the CUDA runtime API.
//
// The parts are one translation unit, because reading PyTorch's headers is most of the build.
// Each uses only those before it.

// clang-format off
#include "devices.h"
#include "pool.h"
#include "allocators.h"
#include "generator.h"
#include "hooks.h"
#include "tensors.h"
#include "profiler.h"
#include "mirrors.h"
#include "fallback.h"
#include "attention.h"
#include "operators.h"
#include "exports.h"
// clang-format on
