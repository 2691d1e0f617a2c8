// Checks of API calls. A program ends with `return failures();`.
#pragma once

#include <cstdlib>
#include <cstring>

#include "../headers/expect.h"

#define OK(...) EXPECT((__VA_ARGS__) == 0)
// A call that must fail. The runtime API's last error is cleared after it.
#define FAILS(code, ...) (EXPECT((__VA_ARGS__) == (code)), (void)cudaGetLastError())

inline bool is_on(const char* device) {
  const char* chosen = getenv("ANYWARP_DEVICE");
  return chosen && strstr(chosen, device);
}

template <class T> T fetch(const T* device) {
  T value{};
  OK(cudaMemcpy(&value, device, sizeof value, cudaMemcpyDeviceToHost));
  return value;
}

inline cudaStream_t new_stream(unsigned flags = cudaStreamDefault) {
  cudaStream_t stream = nullptr;
  OK(cudaStreamCreateWithFlags(&stream, flags));
  return stream;
}

inline cudaEvent_t new_event() {
  cudaEvent_t event = nullptr;
  OK(cudaEventCreate(&event));
  return event;
}

// Appends a decimal digit, so that a number shows the order in which kernels ran.
static __global__ void append(int* number, int digit) { *number = *number * 10 + digit; }
