// Types differ between processors, such as x86-64 and AArch64. Device code must take the host's.
#include <climits>
#include <cstddef>
#include <limits>

#include "expect.h"

struct Mixed {
  char letter;
  long number;
  unsigned bits : 3;
  wchar_t wide;
  size_t last;
};

constexpr int FACTS = 8;

__host__ __device__ void tell(long* facts, char letter) {
  facts[0] = letter;
  facts[1] = CHAR_MIN;
  facts[2] = std::numeric_limits<char>::is_signed;
  facts[3] = wchar_t(letter | -256);
  facts[4] = sizeof(Mixed);
  facts[5] = offsetof(Mixed, wide);
  facts[6] = make_char2(letter, 0).x;
  facts[7] = letter >> 1;
}

__global__ void on_device(long* facts, char letter) { tell(facts, letter); }

int main() {
  long host[FACTS], *device = managed_zeros<long>(FACTS);
  tell(host, '\xf0');
  on_device<<<1, 1>>>(device, '\xf0');
  EXPECT(finished());
  for (int i = 0; i < FACTS; i++) {
    if (EXPECT(device[i] == host[i])) printf("fact %d: %ld, not %ld\n", i, device[i], host[i]);
  }
  EXPECT(host[6] == -16);
  return failures;
}
