// Step 5: hashes many messages, one thread to a message, with two layouts in memory.
#include "errors.h"

const int MESSAGES = 8192, WORDS = 32, THREADS = 256;
const unsigned SEED = 2166136261;

// A step of FNV-1a, on a word in place of a byte.
__host__ __device__ unsigned mix(unsigned hash, unsigned word) { return (hash ^ word) * 16777619; }

// Each message lies in one piece, as in `unsigned rows[MESSAGES][WORDS]`.
__global__ void hash_rows(const unsigned* rows, unsigned* hashes) {
  unsigned message = blockIdx.x * blockDim.x + threadIdx.x, hash = SEED;
  for (int word = 0; word < WORDS; word++) hash = mix(hash, rows[message * WORDS + word]);
  hashes[message] = hash;
}

// All first words lie together, then all second words, as in `unsigned columns[WORDS][MESSAGES]`.
__global__ void hash_columns(const unsigned* columns, unsigned* hashes) {
  unsigned message = blockIdx.x * blockDim.x + threadIdx.x, hash = SEED;
  for (int word = 0; word < WORDS; word++) hash = mix(hash, columns[word * MESSAGES + message]);
  hashes[message] = hash;
}

int main() {
  unsigned *rows, *columns, *hashes, expected[MESSAGES];
  CHECK(cudaMallocManaged(&rows, MESSAGES * WORDS * sizeof(unsigned)));
  CHECK(cudaMallocManaged(&columns, MESSAGES * WORDS * sizeof(unsigned)));
  CHECK(cudaMallocManaged(&hashes, 2 * MESSAGES * sizeof(unsigned)));
  for (int message = 0; message < MESSAGES; message++) {
    expected[message] = SEED;
    for (int word = 0; word < WORDS; word++) {
      unsigned value = rand();
      rows[message * WORDS + word] = columns[word * MESSAGES + message] = value;
      expected[message] = mix(expected[message], value);
    }
  }

  hash_rows<<<MESSAGES / THREADS, THREADS>>>(rows, hashes);
  hash_columns<<<MESSAGES / THREADS, THREADS>>>(columns, hashes + MESSAGES);
  FINISH();

  int wrong = 0;
  for (int i = 0; i < 2 * MESSAGES; i++) wrong += hashes[i] != expected[i % MESSAGES];
  printf("%d messages hashed twice, %d wrong\n", MESSAGES, wrong);
  CHECK(cudaFree(rows));
  CHECK(cudaFree(columns));
  CHECK(cudaFree(hashes));
  return wrong != 0;
}
