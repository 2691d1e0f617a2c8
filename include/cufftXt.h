/* cuFFT's plans by data type. Plans on several devices and callbacks are not declared. */
#pragma once

#include "cufft.h"
