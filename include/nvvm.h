/* Compiles NVVM IR, as text or bitcode, to PTX. */
#ifndef NVVM_H
#define NVVM_H

#include <stdlib.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum nvvmResult {
  /* no error */
  NVVM_SUCCESS = 0,
  /* memory ran out */
  NVVM_ERROR_OUT_OF_MEMORY = 1,
  /* the program could not be made */
  NVVM_ERROR_PROGRAM_CREATION_FAILURE = 2,
  /* a module is of another version of the IR */
  NVVM_ERROR_IR_VERSION_MISMATCH = 3,
  /* an argument is null or out of range */
  NVVM_ERROR_INVALID_INPUT = 4,
  /* there is no such program, or it has not been compiled */
  NVVM_ERROR_INVALID_PROGRAM = 5,
  /* a module is malformed; see the log */
  NVVM_ERROR_INVALID_IR = 6,
  /* an option is unknown or has a bad value */
  NVVM_ERROR_INVALID_OPTION = 7,
  /* no module has been added */
  NVVM_ERROR_NO_MODULE_IN_PROGRAM = 8,
  /* the program could not be compiled; see the log */
  NVVM_ERROR_COMPILATION = 9,
  /* the compilation was cancelled */
  NVVM_ERROR_CANCELLED = 10,
} nvvmResult;

typedef struct _nvvmProgram* nvvmProgram;

const char* nvvmGetErrorString(nvvmResult result);
nvvmResult nvvmVersion(int* major, int* minor);
nvvmResult nvvmIRVersion(int* major, int* minor, int* debug_major, int* debug_minor);
nvvmResult nvvmLLVMVersion(const char* architecture, int* major);

nvvmResult nvvmCreateProgram(nvvmProgram* program);
nvvmResult nvvmDestroyProgram(nvvmProgram* program);
nvvmResult nvvmAddModuleToProgram(nvvmProgram program, const char* module, size_t size,
                                  const char* name);
/* Of such a module, only what the others use is compiled. */
nvvmResult nvvmLazyAddModuleToProgram(nvvmProgram program, const char* module, size_t size,
                                      const char* name);
nvvmResult nvvmVerifyProgram(nvvmProgram program, int option_count, const char** options);
nvvmResult nvvmCompileProgram(nvvmProgram program, int option_count, const char** options);

/* The sizes of the log and of PTX count the final NUL. */
nvvmResult nvvmGetCompiledResultSize(nvvmProgram program, size_t* size);
nvvmResult nvvmGetCompiledResult(nvvmProgram program, char* result);
nvvmResult nvvmGetProgramLogSize(nvvmProgram program, size_t* size);
nvvmResult nvvmGetProgramLog(nvvmProgram program, char* log);

#ifdef __cplusplus
}
#endif

#endif
