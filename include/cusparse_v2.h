/* Another name for cusparse.h. */
#pragma once

#include "cusparse.h"
