// What is done over and over, or from many threads, leaves nothing behind.
#include <malloc.h>

#include <fstream>

long status_of(const std::string& name) {
  std::ifstream status("/proc/self/status");
  for (std::string word; status >> word && word != name;) {}
  long value = 0;
  status >> value;
  return value;
}

long heap_bytes() { return mallinfo2().uordblks + mallinfo2().hblkhd; }

// A leak shows in every round. Lists that reach their full size, and tuned code, show in a few, and
// what an earlier step left may hide a leak in one. Background threads let go a moment later, so
// each round gives them longer.
void expect_level(const char* name, long times, const std::function<void()>& step) {
  long bytes, addresses, level_rounds = 0;
  for (int patience = 10; patience < 6000 && level_rounds < 2; patience *= 2) {
    long bytes_before = heap_bytes(), addresses_before = status_of("VmSize:");
    auto is_level = [&] {
      bytes = heap_bytes() - bytes_before, addresses = status_of("VmSize:") - addresses_before;
      return bytes <= 2048 + 4 * times && addresses <= 256;
    };
    for (long done = 0; done < times; done++) step();
    OK(cudaDeviceSynchronize());
    for (int waits = 0; waits < patience && !is_level(); waits++) usleep(1000);
    level_rounds += is_level();
  }
  if (level_rounds == 2) return;
  printf("%s: %ld bytes, and %ld KiB of addresses\n", name, bytes, addresses);
  host_failures++;
}

CASE(launches) {
  int* sum = managed<int>(1);
  add<<<1, 1>>>(sum, 0);
  OK(cudaDeviceSynchronize());
  long peak = status_of("VmHWM:");
  for (long done = 0; done < count; done++) add<<<1, 1>>>(sum, 1);
  EXPECT(fetch(sum) == count);
  EXPECT(status_of("VmHWM:") - peak < 40 << 10);
}

// The host must be held back while the device is busy.
void outrun(const std::function<void(cudaStream_t)>& queue_much) {
  cudaStream_t stream = new_stream();
  volatile int* flag = start_spinning(stream);
  std::thread releaser([=] { usleep(300000), *flag = 0; });
  queue_much(stream);
  EXPECT(*flag == 0);
  releaser.join();
  OK(cudaDeviceSynchronize());
}

CASE(backlogs) {
  std::vector<int> values(1 << 18);
  int* device;
  OK(cudaMalloc(&device, 1 << 20));
  outrun([&](cudaStream_t stream) {
    for (values[0] = 0; values[0] < 48; values[0]++)
      OK(cudaMemcpyAsync(device, values.data(), 1 << 20, cudaMemcpyHostToDevice, stream));
  });
  outrun([&](cudaStream_t stream) {
    for (int done = 0; done < 20000; done++) add<<<1, 1, 0, stream>>>(device, 1);
  });
  outrun([&](cudaStream_t stream) {
    cudaEvent_t event = new_event();
    OK(cudaEventRecord(event, stream));
    for (int done = 0; done < 300; done++) {
      cudaStream_t brief = new_stream();
      OK(cudaStreamWaitEvent(brief, event));
      add<<<1, 1, 0, brief>>>(device, 1);
      OK(cudaStreamDestroy(brief));
    }
  });
  EXPECT(fetch(device) == 47 + 20000 + 300);
}

const char* const PTX = R"(.version 7.0
.target sm_80
.address_size 64
.global .u32 one = 1;
.entry add_one(.param .u64 sum) {
  .reg .u64 to;
  .reg .u32 amount;
  ld.param.u64 to, [sum];
  ld.global.u32 amount, [one];
  red.global.add.u32 [to], amount;
})";

CASE(objects) {
  int *sum = managed<int>(1), added = 0;
  expect_level("streams and events", count, [&] {
    cudaStream_t stream = new_stream();
    cudaEvent_t event = new_event();
    add<<<1, 1, 0, stream>>>(sum, 1), added++;
    OK(cudaEventRecord(event, stream));
    OK(cudaEventSynchronize(event));
    OK(cudaEventDestroy(event));
    OK(cudaStreamDestroy(stream));
  });
  expect_level("memory", count, [&] {
    void* memory;
    OK(cudaMalloc(&memory, 100));
    OK(cudaFree(memory));
    OK(cudaMallocAsync(&memory, 100, 0));
    OK(cudaFreeAsync(memory, 0));
  });
  cudaStream_t stream = new_stream();
  expect_level("graphs", count, [&] {
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    cudaGraphConditionalHandle condition;
    void* memory;
    OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    OK(cudaMallocAsync(&memory, 100, stream));
    add<<<1, 1, 0, stream>>>(sum, 1), added++;
    OK(cudaFreeAsync(memory, stream));
    OK(cudaStreamEndCapture(stream, &graph));
    OK(cudaGraphConditionalHandleCreate(&condition, graph));
    OK(cudaGraphInstantiate(&executable, graph));
    OK(cudaGraphLaunch(executable, stream));
    OK(cudaGraphExecDestroy(executable));
    OK(cudaGraphDestroy(graph));
    OK(cudaStreamSynchronize(stream));
  });
  auto cycle_module = [&](bool launches) {
    CUmodule module;
    CUfunction function;
    void* arguments[] = {&sum};
    OK(cuModuleLoadData(&module, PTX));
    OK(cuModuleGetFunction(&function, module, "add_one"));
    if (launches) OK(cuLaunchKernel(function, 1, 1, 1, 1, 1, 1, 0, 0, arguments, nullptr));
    OK(cuModuleUnload(module));
  };
  expect_level("modules", count, [&] { cycle_module(false); });
  expect_level("launched modules", count / 10, [&] { cycle_module(true), fetch(sum), added++; });
  expect_level("contexts", count, [&] {
    CUcontext context;
    OK(cuCtxCreate(&context, nullptr, 0, 0));
    OK(cuCtxDestroy(context));
  });
  expect_level("threads", count / 10, [&] {
    std::thread([&] {
      add<<<1, 1, 0, cudaStreamPerThread>>>(sum, 1), added++;
      OK(cudaStreamSynchronize(cudaStreamPerThread));
    }).join();
  });
  EXPECT(fetch(sum) == added);
}

// They meet at the very first call, and each ends with work queued.
CASE(sixteen_threads) {
  std::vector<std::thread> threads;
  int* sums[16];
  for (int me = 0; me < 16; me++) {
    threads.emplace_back([&, me] {
      int* sum = sums[me] = managed<int>(1);
      for (int round = 0; round < count; round++) {
        cudaStream_t choices[] = {0, cudaStreamPerThread, new_stream(me % 2)};
        cudaStream_t stream = choices[(me + round) % 3];
        cudaEvent_t event = new_event();
        int *scratch, seen = 0;
        OK(cudaMalloc(&scratch, sizeof(int)));
        OK(cudaMemcpyAsync(scratch, &round, sizeof round, cudaMemcpyDefault, stream));
        add<<<4, 2 + me % 2, 0, stream>>>(scratch, me);
        add<<<1, 1, 0, stream>>>(sum, 1);
        OK(cudaEventRecord(event, stream));
        OK(cudaStreamWaitEvent(choices[2], event));
        OK(cudaMemcpyAsync(&seen, scratch, sizeof seen, cudaMemcpyDefault, choices[2]));
        OK(round % 7 ? cudaStreamSynchronize(choices[2]) : cudaDeviceSynchronize());
        EXPECT(seen == round + 4 * (2 + me % 2) * me);
        OK(cudaEventDestroy(event));
        OK(cudaStreamDestroy(choices[2]));
        OK(cudaFree(scratch));
      }
      add<<<1, 1, 0, cudaStreamPerThread>>>(sum, 1);
    });
  }
  for (auto& thread : threads) thread.join();
  for (int* sum : sums) EXPECT(fetch(sum) == count + 1);
}
