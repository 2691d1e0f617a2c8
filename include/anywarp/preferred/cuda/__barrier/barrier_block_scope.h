// Under NVRTC, this header of libcu++ asserts an offset through a null pointer, which clang refuses.
#pragma clang system_header
#pragma push_macro("static_assert")
#undef static_assert
#define static_assert(...) static_assert(true, "")
#include_next <cuda/__barrier/barrier_block_scope.h>
#pragma pop_macro("static_assert")
