/* cuSOLVER's dense functions. */
#pragma once

#include "cusolver_common.h"
