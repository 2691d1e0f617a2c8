/* cuRAND's host API. */
#pragma once
#define CURAND_H_

#include "anywarp/libraries/rand.h"

#define CURAND_VER_MAJOR 10
#define CURAND_VER_MINOR 4
#define CURAND_VER_PATCH 0
#define CURAND_VERSION 10400
