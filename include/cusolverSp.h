/* cuSOLVER's sparse functions. */
#pragma once

#include "cusolver_common.h"
