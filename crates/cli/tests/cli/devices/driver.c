// Stands in for NVIDIA's driver. All other functions come from a second copy of anywarp's library,
// on its CPU device. MOCK_STATUS fails cuInit, and MOCK_MAJOR is the card's compute capability.
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

static void* real(const char* name) { return dlsym(dlopen("libcopy.so", RTLD_NOW), name); }

int cuInit(unsigned flags) {
  if (getenv("MOCK_STATUS")) return atoi(getenv("MOCK_STATUS"));
  const char* chosen = getenv("ANYWARP_DEVICE");
  chosen = strdup(chosen ? chosen : "");
  setenv("ANYWARP_DEVICE", "cpu", 1);
  int status = ((int (*)(unsigned))real("cuInit"))(flags);
  setenv("ANYWARP_DEVICE", chosen, 1);
  return status;
}

int cuDeviceGetName(char* name, int length, int device) {
  strncpy(name, "Mock card", length);
  return 0;
}

int cuDeviceGetAttribute(int* value, int attribute, int device) {
  enum { MAJOR = 75 };
  int status = ((int (*)(int*, int, int))real("cuDeviceGetAttribute"))(value, attribute, device);
  if (attribute == MAJOR) *value = getenv("MOCK_MAJOR") ? atoi(getenv("MOCK_MAJOR")) : 9;
  return status;
}
