/* cuFFT's plans by data type. Plans on several devices are refused; callbacks are not declared. */
#pragma once

#include "cufft.h"
