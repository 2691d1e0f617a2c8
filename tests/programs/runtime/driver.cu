// flags: -lcuda
// The driver API: contexts, linking, libraries, and finding functions by name.
#include <cudaTypedefs.h>
#include <dlfcn.h>

#include "checks.h"

static_assert(sizeof(cudaDeviceProp) == 1008 && sizeof(CUDA_MEMCPY3D) == 200, "");
static_assert(sizeof(cudaGraphNodeParams) == 256 && sizeof(CUgraphNodeParams) == 256, "");

#define PTX(body) ".version 8.0\n.target sm_80\n.address_size 64\n" body
const char CALLER[] = PTX(R"(
.extern .func (.param .b32 result) answer();
.visible .global .u32 total = 100;
.visible .entry add(.param .u32 amount) {
  .reg .b32 a, b;
  { .param .b32 result; call (result), answer; ld.param.b32 a, [result]; }
  ld.param.u32 b, [amount];
  add.u32 a, a, b;
  red.global.add.u32 [total], a;
  ret;
}
.visible .entry exotic() { .reg .b32 r; mov.u32 r, %cluster_ctarank; st.global.u32 [total], r; ret; }
)");
const char CALLEE[] = PTX(
    ".visible .func (.param .b32 result) answer() { st.param.b32 [result], 40; ret; }");

int total_in(CUlibrary library) {
  CUdeviceptr address;
  int total = 0;
  OK(cuLibraryGetGlobal(&address, nullptr, library, "total"));
  OK(cuMemcpyDtoH(&total, address, sizeof total));
  return total;
}

void libraries_have_variables_in_each_context() {
  CUlinkState linker;
  CUlibrary library;
  CUmodule module;
  CUkernel add, exotic;
  CUcontext outer, inner, current;
  void* image;
  OK(cuCtxCreate(&outer, 0, 0));
  FAILS(CUDA_ERROR_INVALID_PTX, cuModuleLoadData(&module, CALLER));
  OK(cuLinkCreate(0, nullptr, nullptr, &linker));
  for (const char* ptx : {CALLER, CALLEE})
    OK(cuLinkAddData(linker, CU_JIT_INPUT_PTX, (void*)ptx, strlen(ptx), "", 0, nullptr, nullptr));
  OK(cuLinkComplete(linker, &image, nullptr));
  OK(cuLibraryLoadData(&library, image, nullptr, nullptr, 0, nullptr, nullptr, 0));
  OK(cuLinkDestroy(linker));
  OK(cuLibraryGetKernel(&add, library, "add"));
  OK(cuLibraryGetKernel(&exotic, library, "exotic"));

  int amount = 2;
  void* args[] = {&amount};
  auto launch = [&](CUkernel kernel, unsigned threads) {
    return cuLaunchKernel((CUfunction)kernel, 1, 1, 1, threads, 1, 1, 0, 0, args, nullptr);
  };
  FAILS(CUDA_ERROR_NOT_SUPPORTED, launch(exotic, 1));
  OK(launch(add, 1));
  OK(cuCtxCreate(&inner, nullptr, 0, 0));
  OK(launch(add, 10));
  EXPECT(total_in(library) == 520);
  OK(cuCtxDestroy(inner));
  OK(cuCtxGetCurrent(&current));
  EXPECT(current == outer && total_in(library) == 142);
  OK(cuLibraryUnload(library));
  FAILS(CUDA_ERROR_INVALID_HANDLE, launch(add, 1));
  OK(cuCtxDestroy(outer));
}

void malformed_ptx_gives_its_line() {
  char log[200] = "";
  CUjit_option options[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
  void* values[] = {log, (void*)sizeof log};
  CUmodule module;
  OK(cudaFree(nullptr));
  FAILS(CUDA_ERROR_INVALID_PTX, cuModuleLoadDataEx(&module, PTX("\n.entry ) {"), 2, options, values));
  EXPECT(strstr(log, "line 5") != nullptr);
  EXPECT(size_t(values[1]) == strlen(log));
}

void expect_exported(const char* name, int version, int flags, const char* symbol) {
  void* found = nullptr;
  OK(cuGetProcAddress(name, &found, version, flags, nullptr));
  if (found == nullptr || found != dlsym(RTLD_DEFAULT, symbol)) {
    printf("%s of version %d is not %s\n", name, version, symbol);
    host_failures++;
  }
}

void every_variant_is_exported() {
  const int own = CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM;
#define ANYWARP_FUNCTION(name, suffix, since, params) expect_exported(#name, since, 0, #name #suffix);
#define ANYWARP_FUNCTION_PTSZ(name, suffix, since, params) \
  expect_exported(#name, since, own, #name #suffix "_ptsz");
#define ANYWARP_FUNCTION_PTDS(name, suffix, since, params) \
  expect_exported(#name, since, own, #name #suffix "_ptds");
#include <anywarp/api/driver_functions.inc>
  CUipcMemHandle handle;
  PFN_cuIpcGetMemHandle_v4010 refused = cuIpcGetMemHandle;
  FAILS(CUDA_ERROR_NOT_SUPPORTED, refused(&handle, 0));
}

int main() {
  OK(cuInit(0));
  libraries_have_variables_in_each_context();
  malformed_ptx_gives_its_line();
  every_variant_is_exported();
  return failures();
}
