// What run-time compilation (NVRTC) provides in place of the host's standard library.
#pragma once

#include "traits.h"

typedef __PTRDIFF_TYPE__ ptrdiff_t;
typedef long clock_t;

#ifndef NULL
#define NULL __null
#endif

#define assert(condition) __ANYWARP_ASSERT(condition)
#ifdef NDEBUG
#define __ANYWARP_ASSERT(condition) ((void)0)
#else
#define __ANYWARP_ASSERT(condition) \
  ((condition) ? (void)0 : __assert_fail(#condition, __FILE__, __LINE__, __PRETTY_FUNCTION__))
#endif

__device__ inline void* operator new(size_t size) { return malloc(size); }
__device__ inline void* operator new[](size_t size) { return malloc(size); }
__device__ inline void operator delete(void* pointer) noexcept { free(pointer); }
__device__ inline void operator delete[](void* pointer) noexcept { free(pointer); }
__device__ inline void operator delete(void* pointer, size_t) noexcept { free(pointer); }
__device__ inline void operator delete[](void* pointer, size_t) noexcept { free(pointer); }
__device__ inline void* operator new(size_t, void* place) noexcept { return place; }
__device__ inline void* operator new[](size_t, void* place) noexcept { return place; }
__device__ inline void operator delete(void*, void*) noexcept {}
__device__ inline void operator delete[](void*, void*) noexcept {}

// Under NVRTC, libcu++ is no system header, and knows only how to silence NVIDIA's warnings.
#pragma clang diagnostic ignored "-Wc++26-extensions"
#pragma clang diagnostic ignored "-Wuser-defined-literals"
#pragma clang diagnostic ignored "-Wdeprecated-attributes"

#define __NV_BUILTIN_INITIALIZER_LIST 1
#define __NV_BUILTIN_MOVE_FORWARD 1

namespace std {

using ::ptrdiff_t;
using ::size_t;
typedef decltype(nullptr) nullptr_t;

template <class T> class initializer_list {
public:
  typedef T value_type;
  typedef const T &reference, &const_reference, *iterator, *const_iterator;
  typedef size_t size_type;

  constexpr initializer_list() noexcept : first_(nullptr), size_(0) {}
  constexpr size_t size() const noexcept { return size_; }
  constexpr const T* begin() const noexcept { return first_; }
  constexpr const T* end() const noexcept { return first_ + size_; }

private:
  const T* first_;
  size_t size_;
};

template <class T> constexpr __remove_reference_t(T)&& move(T&& value) noexcept {
  return static_cast<__remove_reference_t(T)&&>(value);
}
template <class T> constexpr T&& forward(__remove_reference_t(T)& value) noexcept {
  return static_cast<T&&>(value);
}
template <class T> constexpr T&& forward(__remove_reference_t(T)&& value) noexcept {
  return static_cast<T&&>(value);
}

} // namespace std
