/* RCCL, whose names are those of NCCL. */
#pragma once

#include "../hip/hip_runtime_api.h"
#include "../nccl.h"
