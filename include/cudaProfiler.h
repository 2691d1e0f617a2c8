/* The driver API's profiler calls are declared with the rest of it. */
#pragma once

#include "cuda.h"
