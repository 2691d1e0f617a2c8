// Fills arrays of T from the distribution KIND. An item is one number, or a pair of normal ones.
#include <curand_kernel.h>

enum { BITS, UNIFORM, NORMAL, LOG_NORMAL, POISSON };
constexpr int LANES = 4096, PHILOX_LANES = 65536;
constexpr int DRAWS =
    (KIND == NORMAL || KIND == LOG_NORMAL || KIND == POISSON ? 2 : 1) * sizeof(T) / 4;

// It lies in device memory, so that each run of a graph goes on where the last stopped.
struct Generator {
  Word position;
  curandState_t lanes[LANES];
};

struct Request {
  Generator* generator;
  T* out;
  Index items;
  Scalar mean, deviation;
  double lambda;

  template <class State> INLINE void make(Index at, State* state) const {
    if constexpr (KIND == BITS) {
      out[at] = curand(state);
    } else if constexpr (KIND == POISSON) {
      // Rejection takes any number of draws, so each number has a generator of its own.
      Word low = curand(state), high = curand(state);
      curandStatePhilox4_32_10_t own;
      curand_init(high << 32 | low, 0, 0, &own);
      out[at] = curand_poisson(&own, lambda);
    } else if constexpr (KIND == UNIFORM) {
      out[at] = sizeof(T) == 4 ? T(curand_uniform(state)) : T(__anywarp_fine_uniform(state));
    } else if constexpr (sizeof(T) == 4) {
      place(at, curand_normal2(state));
    } else {
      place(at, curand_normal2_double(state));
    }
  }

  template <class Pair> INLINE void place(Index at, Pair pair) const {
    auto x = mean.as<T>() + deviation.as<T>() * pair.x,
         y = mean.as<T>() + deviation.as<T>() * pair.y;
    out[2 * at] = KIND == NORMAL ? x : exp(x);
    out[2 * at + 1] = KIND == NORMAL ? y : exp(y);
  }
};

KERNEL start(Generator* generator, Word seed, Word offset, Word is_philox) {
  if (item() == 0)
    generator->position = offset;
  if (!is_philox)
    curand_init(seed, item(), offset / LANES + (item() < offset % LANES),
                &generator->lanes[item()]);
}

// The lanes take turns, an item each.
KERNEL xorwow(Request r) {
  curandState_t state = r.generator->lanes[item()];
  for (Index at = (item() - r.generator->position) % LANES; at < r.items; at += LANES)
    r.make(at, &state);
  r.generator->lanes[item()] = state;
}

INLINE Word first_draw(const Request& r) {
  return (r.generator->position + DRAWS - 1) / DRAWS * DRAWS;
}

// The lanes take turns, four draws each, and a thread makes one turn.
KERNEL philox(Request r, Word seed) {
  Word first = first_draw(r), turn = first / 4 + item();
  for (int draw = 0; draw < 4; draw += DRAWS) {
    Index at = Index(4 * turn + draw - first) / DRAWS;
    if (at < 0 || at >= r.items)
      continue;
    curandStatePhilox4_32_10_t state;
    curand_init(seed, turn % PHILOX_LANES, turn / PHILOX_LANES * 4 + draw, &state);
    r.make(at, &state);
  }
}

KERNEL advance(Request r, Word is_philox) {
  r.generator->position =
      is_philox ? first_draw(r) + r.items * DRAWS : r.generator->position + r.items;
}
