// The program's own signal handlers.
#include <sys/mman.h>

// Ctrl-C reaches the whole process group, while the program waits for its kernel.
CASE(endless) {
  start_spinning();
  std::thread([] { usleep(50000), kill(0, SIGINT); }).detach();
  cudaDeviceSynchronize();
}

// As Python does: the handler only takes a note.
CASE(interrupted) {
  static volatile sig_atomic_t has_heard;
  signal(SIGINT, [](int) { has_heard = true; });
  start_spinning();
  kill(getpid(), SIGINT);
  while (!has_heard) usleep(1000);
  EXPECT(cudaStreamQuery(0) == cudaErrorNotReady);
}

__global__ void stray(int** where) { **where = 1; }

void expect_kernel_fault() {
  // A new handler is noticed within a tick of the system's clock.
  usleep(20000);
  stray<<<1, 1>>>(managed<int*>(1));
  EXPECT(cudaDeviceSynchronize() == cudaErrorIllegalAddress);
  OK(cudaDeviceReset());
}

// As a JVM does: a fault in its own page is an ordinary event, and any other goes to the handler
// before it, or is a crash.
template <int N> struct Machine {
  static inline char* page;
  static inline struct sigaction previous;
  static inline bool has_own_stack;
  static inline volatile int events;

  static void handle(int signal, siginfo_t* info, void* context) {
    if (info->si_addr != page) {
      if (!(previous.sa_flags & SA_SIGINFO) || !Machine<0>::is_faulting) _exit(70);
      return previous.sa_sigaction(signal, info, context);
    }
    stack_t stack;
    sigset_t blocked;
    sigaltstack(nullptr, &stack);
    sigprocmask(SIG_BLOCK, nullptr, &blocked);
    bool is_in_order = !!(stack.ss_flags & SS_ONSTACK) == has_own_stack;
    if (is_in_order && sigismember(&blocked, SIGUSR1)) events = events + 1;
    mprotect(page, 1, PROT_READ | PROT_WRITE);
  }

  static void start(bool on_own_stack) {
    page = (char*)mmap(nullptr, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    has_own_stack = on_own_stack;
    struct sigaction action = {};
    action.sa_sigaction = handle;
    action.sa_flags = SA_SIGINFO | (on_own_stack ? SA_ONSTACK : 0);
    sigaddset(&action.sa_mask, SIGUSR1);
    OK(sigaction(SIGSEGV, &action, &previous));
  }

  static inline volatile bool is_faulting;
  static void expect_event() {
    events = 0;
    mprotect(page, 1, PROT_NONE);
    Machine<0>::is_faulting = true;
    *(volatile char*)page = 1;
    Machine<0>::is_faulting = false;
    EXPECT(events == 1);
  }
};

CASE(virtual_machines) {
  static char room[1 << 16];
  stack_t stack = {room, 0, sizeof room};
  OK(sigaltstack(&stack, nullptr));
  Machine<0>::start(count);
  expect_kernel_fault();
  Machine<0>::expect_event();
  Machine<1>::start(count);
  for (int round = 0; round < 2; round++) {
    Machine<0>::expect_event();
    Machine<1>::expect_event();
    std::thread([] { expect_kernel_fault(); }).join();
  }
}

// As Python's faulthandler does, when it is turned on and off.
CASE(passing_handlers) {
  for (int round = 0; round < 10; round++) {
    struct sigaction action = {}, previous;
    action.sa_handler = [](int) { _exit(70); };
    OK(sigaction(SIGSEGV, &action, &previous));
    expect_kernel_fault();
    OK(sigaction(SIGSEGV, &previous, nullptr));
  }
}

CASE(signals_blocked) {
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, nullptr);
  expect_kernel_fault();
}

// A crash of the host's is still one, after a handler that works once has had its word.
CASE(host_crash) {
  struct sigaction action = {};
  action.sa_handler = [](int) {
    static int calls;
    if (calls++ || write(1, "last words\n", 11) < 0) _exit(70);
  };
  action.sa_flags = SA_RESETHAND;
  OK(sigaction(SIGSEGV, &action, nullptr));
  works();
  *opaque<volatile int*>(nullptr) = 1;
}
