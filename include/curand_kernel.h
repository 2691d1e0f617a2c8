/* cuRAND's device API, with the XORWOW and Philox generators. */
#pragma once
#define CURAND_KERNEL_H_

#ifndef __CUDACC_RTC__
#include <math.h>

#include "curand.h"
#endif

#include "anywarp/random/distributions.h"
