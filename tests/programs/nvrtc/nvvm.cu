// flags: -lnvvm -lnvJitLink -lcuda
// NVVM IR in several modules, with libdevice and NVVM's own intrinsics, through nvJitLink to a launch.
#include <cuda.h>
#include <nvJitLink.h>
#include <nvvm.h>
#include <string>
#include <vector>
#include "../runtime/checks.h"

// A function that may be dropped comes before the module that calls it.
const std::string kHelper = R"(target triple = "nvptx64-nvidia-cuda"
define linkonce_odr i32 @neighbour(i32 %mode, i32 %value) {
  %pair = call { i32, i1 } @llvm.nvvm.shfl.sync.i32(i32 -1, i32 %mode, i32 %value, i32 1, i32 31)
  %found = extractvalue { i32, i1 } %pair, 0
  ret i32 %found
}
declare { i32, i1 } @llvm.nvvm.shfl.sync.i32(i32, i32, i32, i32, i32))";

const std::string kKernel = R"(target triple = "nvptx64-nvidia-cuda"
define void @kernel(float* %out, i32 %mode) {
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %other = call i32 @neighbour(i32 %mode, i32 %lane)
  %sum = call i32 @plus_one(i32 %other)
  %ignored = call i8* @nothing()
  %real = sitofp i32 %sum to float
  %power = call float @__nv_exp2f(float %real)
  %place = getelementptr float, float* %out, i32 %lane
  store float %power, float* %place
  ret void
}
declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
declare i32 @neighbour(i32, i32)
declare i32 @plus_one(i32)
declare i8* @nothing()
declare float @__nv_exp2f(float)
!nvvm.annotations = !{!0}
!0 = !{void (float*, i32)* @kernel, !"kernel", i32 1})";

// The kernel expects a result from a function that has none, as numba-cuda's do.
const std::string kExternal = R"(define i32 @plus_one(i32 %x) {
  %y = add i32 %x, 1
  ret i32 %y
}
define void @nothing() { ret void })";

// Gives the result, or else the log.
std::string compile(std::vector<std::string> modules, const char* option, nvvmResult expected) {
  nvvmProgram program;
  OK(nvvmCreateProgram(&program));
  for (const std::string& module : modules)
    OK(nvvmAddModuleToProgram(program, module.data(), module.size(), "mine"));
  EXPECT(nvvmCompileProgram(program, 1, &option) == expected);
  size_t size;
  OK((expected ? nvvmGetProgramLogSize : nvvmGetCompiledResultSize)(program, &size));
  std::string text(size, 0);
  OK((expected ? nvvmGetProgramLog : nvvmGetCompiledResult)(program, text.data()));
  OK(nvvmDestroyProgram(&program));
  return text;
}

bool is_refused(std::string module, const char* option, nvvmResult code, const char* cause) {
  return compile({module}, option, code).find(cause) != std::string::npos;
}

void link_and_run(const char* option) {
  const std::string ptx = compile({kHelper, kKernel}, option, NVVM_SUCCESS);
  const std::string image = compile({kExternal}, "-gen-lto", NVVM_SUCCESS);
  nvJitLinkHandle link;
  const char* options[] = {"-arch=sm_80", "-lto"};
  EXPECT(nvJitLinkCreate(&link, 1, options + 1) == NVJITLINK_ERROR_MISSING_ARCH);
  OK(nvJitLinkCreate(&link, 2, options));
  OK(nvJitLinkAddData(link, NVJITLINK_INPUT_PTX, ptx.data(), ptx.size(), "kernel"));
  EXPECT(nvJitLinkComplete(link) != NVJITLINK_SUCCESS);
  OK(nvJitLinkAddData(link, NVJITLINK_INPUT_LTOIR, image.data(), image.size(), "external"));
  OK(nvJitLinkComplete(link));
  size_t size;
  OK(nvJitLinkGetLinkedCubinSize(link, &size));
  std::string cubin(size, 0);
  OK(nvJitLinkGetLinkedCubin(link, cubin.data()));
  OK(nvJitLinkDestroy(&link));

  float* out;
  OK(cudaMalloc(&out, 32 * sizeof(float)));
  CUmodule module;
  CUfunction kernel;
  OK(cuModuleLoadData(&module, cubin.data()));
  OK(cuModuleGetFunction(&kernel, module, "kernel"));
  // The lane that lane 5 reads in each mode: by index, from above and by the butterfly.
  for (auto [mode, source] : {std::pair{0, 1}, {2, 6}, {3, 4}}) {
    void* arguments[] = {&out, &mode};
    OK(cuLaunchKernel(kernel, 1, 1, 1, 32, 1, 1, 0, 0, arguments, nullptr));
    EXPECT(fetch(out + 5) == 2 << source);
  }
}

int main() {
  link_and_run("-opt=3");
  link_and_run("-opt=0");
  const char* unknown = "define void @f() {\n call void @llvm.nvvm.dance()\n ret void\n}\n"
                        "declare void @llvm.nvvm.dance()";
  EXPECT(is_refused(unknown, "-opt=3", NVVM_ERROR_COMPILATION, "llvm.nvvm.dance"));
  EXPECT(is_refused("\nnonsense", "-opt=3", NVVM_ERROR_COMPILATION, "mine:2:"));
  EXPECT(is_refused(kExternal, "-opt=9", NVVM_ERROR_INVALID_OPTION, "-opt=9"));
  compile({}, "-opt=3", NVVM_ERROR_NO_MODULE_IN_PROGRAM);
  return failures();
}
