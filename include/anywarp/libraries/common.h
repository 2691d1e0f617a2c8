/* What the libraries' declarations rest on. */
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#include "../../cuComplex.h"
#include "../../cuda_runtime.h"
#include "../../library_types.h"

#ifdef __cplusplus
#include "../../cuda_bf16.h"
#include "../../cuda_fp16.h"
#else
typedef struct __half __half;
#endif
