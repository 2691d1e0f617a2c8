// Forking, exiting, and loading and unloading a library.

// The exit status of a child that does this.
int forked(void (*body)()) {
  fflush(stdout);
  if (fork() == 0) {
    alarm(60);
    body();
    exit(host_failures);
  }
  int status;
  wait(&status);
  return status;
}

CASE(fork_after_use) {
  works();
  volatile int* flag = start_spinning();
  EXPECT(0 == forked([] {
    void* memory;
    EXPECT(cudaMalloc(&memory, 4) == cudaErrorInitializationError);
    EXPECT(cuCtxSynchronize() == CUDA_ERROR_NOT_INITIALIZED);
  }));
  *flag = 0;
  works();
}

CASE(fork_after_nvml) {
  unsigned devices;
  OK(nvmlInit());
  OK(nvmlDeviceGetCount(&devices));
  EXPECT(0 == forked(works));
  works();
}

// Each child keeps the descriptors that were open, and lives until the kernel has run.
CASE(fork_during_compile) {
  int *sum = managed<int>(1), ends[2];
  OK(pipe(ends));
  add<<<1, 1>>>(sum, 5);
  for (int children = 0; children < 200 && cudaStreamQuery(0); children++) {
    if (fork() == 0) close(ends[1]), _exit(read(ends[0], sum, 1));
  }
  EXPECT(fetch(sum) == 5);
}

CASE(children_ignored) {
  signal(SIGCHLD, SIG_IGN);
  works();
  for (nvrtcResult expected : {NVRTC_SUCCESS, NVRTC_ERROR_COMPILATION}) {
    nvrtcProgram program;
    const char* source = expected ? "nonsense" : "__global__ void nothing() {}";
    OK(nvrtcCreateProgram(&program, source, "a.cu", 0, nullptr, nullptr));
    EXPECT(nvrtcCompileProgram(program, 0, nullptr) == expected);
  }
}

CASE(compiler_killed) {
  add<<<1, 1>>>(managed<int>(1), 1);
  EXPECT(cudaDeviceSynchronize() == cudaErrorJitCompilerNotFound);
  OK(cudaMemset(managed<int>(1), 0, 4));
  OK(cudaDeviceSynchronize());
}

// Its destructor runs after the runtime has heard of the exit. It gets the sum, or is told that it
// is too late.
struct Late {
  int *sum, expected;
  ~Late() {
    if (!sum) return;
    int seen, status = cudaMemcpy(&seen, sum, sizeof seen, cudaMemcpyDeviceToHost);
    if (status ? status != cudaErrorCudartUnloading : seen != expected) _exit(70);
  }
} late;

CASE(exit_while_running) {
  late.sum = managed<int>(1), late.expected = -1;
  start_spinning();
}

CASE(exit_while_queued) {
  works();
  late.sum = managed<int>(1), late.expected = 8 * 2000;
  for (int done = 0; done < 2000; done++) add<<<2, 4>>>(late.sum, 1);
}

CASE(unloading) {
  expect_level("libraries", count, [] {
    void* library = dlopen("./plugin.so", RTLD_NOW);
    auto launch = (int* (*)(int*))dlsym(library, "launch");
    int *sum = managed<int>(1), *variable = launch(sum);
    OK(dlclose(library));
    EXPECT(!dlopen("./plugin.so", RTLD_NOW | RTLD_NOLOAD));
    EXPECT(fetch(sum) == 12);
    cudaPointerAttributes attributes;
    OK(cudaPointerGetAttributes(&attributes, variable));
    EXPECT(attributes.type == cudaMemoryTypeUnregistered);
    OK(cudaFree(sum));
  });
}
