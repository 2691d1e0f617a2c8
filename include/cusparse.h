/* cuSPARSE. */
#pragma once
#define CUSPARSE_H_

#include "anywarp/libraries/sparse.h"

#define CUSPARSE_VER_MAJOR 12
#define CUSPARSE_VER_MINOR 6
#define CUSPARSE_VER_PATCH 0
#define CUSPARSE_VERSION 12600
