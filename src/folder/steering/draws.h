/* Included before a generator's first line, so that its random draws can be recorded and steered.
   With none of the four variables set, every draw is what it would have been.

   TWINSOLVE_SEED    draws come from this seed, and not from the generator's own
   TWINSOLVE_PLAN    a file of 64-bit numbers to draw first
   TWINSOLVE_TAIL    A B STEP SPREAD: after the plan, draw n is A or B in turn + n * STEP + any below SPREAD
   TWINSOLVE_RECORD  a file that gets each draw's bound and value, after the pair 1, 1 for each process */
#ifndef TWINSOLVE_DRAWS_H
#define TWINSOLVE_DRAWS_H

#include <stdio.h>
#ifdef __cplusplus
/* With <stdlib.h>, the generator's abs(1.5) could call another function. */
#include <cstdlib>
#else
#include <stdlib.h>
#endif

typedef unsigned long long twinsolve_u64;

/* In a plan, this stands for the bound less one. */
#define TWINSOLVE_LARGEST (~0ULL)
#define TWINSOLVE_MOST_RECORDED (1UL << 18)

struct twinsolve_state {
    int has_begun, has_seed, has_tail;
    /* While a draw is made of others, those are left alone. */
    int depth;
    twinsolve_u64 stream, recorded, turns[2], step, spread, past_the_plan;
    FILE *plan, *record;
};

/* Weak, so that all of a program's sources share one. */
__attribute__((weak)) struct twinsolve_state twinsolve_state_;

static inline void twinsolve_begin(struct twinsolve_state *state) {
    const char *seed = getenv("TWINSOLVE_SEED");
    const char *plan = getenv("TWINSOLVE_PLAN");
    const char *tail = getenv("TWINSOLVE_TAIL");
    const char *record = getenv("TWINSOLVE_RECORD");
    const twinsolve_u64 mark[2] = {1, 1};
    state->has_begun = 1;
    state->has_seed = seed != NULL;
    state->stream = seed ? strtoull(seed, NULL, 10) : 0;
    state->plan = plan ? fopen(plan, "rb") : NULL;
    state->has_tail = tail && sscanf(tail, "%llu %llu %llu %llu", &state->turns[0], &state->turns[1],
                                     &state->step, &state->spread) == 4;
    state->record = record ? fopen(record, "ab") : NULL;
    if (state->record) fwrite(mark, sizeof mark, 1, state->record);
}

/* SplitMix64. */
static inline twinsolve_u64 twinsolve_bits(struct twinsolve_state *state) {
    twinsolve_u64 bits = state->stream += 0x9e3779b97f4a7c15ULL;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9ULL;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebULL;
    return bits ^ (bits >> 31);
}

/* What the generator gets in place of `own`, which it drew below `bound`. 0 stands for 2^64. */
static inline twinsolve_u64 twinsolve_draw(twinsolve_u64 bound, twinsolve_u64 own) {
    struct twinsolve_state *state = &twinsolve_state_;
    twinsolve_u64 draw[2], planned;
    if (state->depth) return own;
    if (!state->has_begun) twinsolve_begin(state);
    if (state->has_seed) own = twinsolve_bits(state);
    if (state->plan && fread(&planned, sizeof planned, 1, state->plan) != 1) state->plan = NULL;
    if (state->plan) {
        own = planned == TWINSOLVE_LARGEST ? bound - 1 : planned;
    } else if (state->has_tail) {
        planned = state->turns[state->past_the_plan % 2];
        own = (planned == TWINSOLVE_LARGEST ? bound - 1 : planned) + own % state->spread;
        own += state->past_the_plan++ * state->step;
    }
    draw[0] = bound;
    draw[1] = bound ? own % bound : own;
    if (state->record && state->recorded++ < TWINSOLVE_MOST_RECORDED) {
        fwrite(draw, sizeof draw, 1, state->record);
    }
    return draw[1];
}

static inline int twinsolve_rand(void) {
    return (int)twinsolve_draw((twinsolve_u64)RAND_MAX + 1, (twinsolve_u64)rand());
}

#ifndef __STRICT_ANSI__
static inline long twinsolve_random(void) { return (long)twinsolve_draw(1ULL << 31, random()); }
static inline long twinsolve_lrand48(void) { return (long)twinsolve_draw(1ULL << 31, lrand48()); }
static inline double twinsolve_drand48(void) {
    const twinsolve_u64 all = 1ULL << 48;
    return (double)twinsolve_draw(all, (twinsolve_u64)(drand48() * all)) / all;
}
#define random twinsolve_random
#define lrand48 twinsolve_lrand48
#define drand48 twinsolve_drand48
#endif

#ifdef __cplusplus
namespace std {
using ::twinsolve_rand;
}
#endif

/* Before <algorithm>, whose random_shuffle calls it. */
#define rand twinsolve_rand

#if defined(__cplusplus) && __cplusplus >= 201103L
#include <random>

/* The result of `make`, with the draws that it is made of left alone. */
template <class Make> auto twinsolve_whole(Make make) -> decltype(make()) {
    struct Depth {
        Depth() { twinsolve_state_.depth++; }
        ~Depth() { twinsolve_state_.depth--; }
    } depth;
    return make();
}

template <class Integer> Integer twinsolve_between(Integer least, Integer most, Integer own) {
    twinsolve_u64 base = (twinsolve_u64)least;
    return (Integer)(base + twinsolve_draw((twinsolve_u64)most - base + 1, (twinsolve_u64)own - base));
}

template <class Engine> struct twinsolve_engine : Engine {
    using Engine::Engine;
    typename Engine::result_type operator()() {
        return twinsolve_between(Engine::min(), Engine::max(), Engine::operator()());
    }
};

namespace std {
typedef twinsolve_engine<mt19937> twinsolve_mt19937;
typedef twinsolve_engine<mt19937_64> twinsolve_mt19937_64;
typedef twinsolve_engine<minstd_rand> twinsolve_minstd_rand;
typedef twinsolve_engine<minstd_rand0> twinsolve_minstd_rand0;
typedef twinsolve_engine<ranlux24> twinsolve_ranlux24;
typedef twinsolve_engine<ranlux48> twinsolve_ranlux48;
typedef twinsolve_engine<knuth_b> twinsolve_knuth_b;
typedef twinsolve_engine<default_random_engine> twinsolve_default_random_engine;
typedef twinsolve_engine<random_device> twinsolve_random_device;

/* Its bounds say more than the engine's bits do. */
template <class Integer = int>
struct twinsolve_uniform_int_distribution : uniform_int_distribution<Integer> {
    typedef uniform_int_distribution<Integer> Own;
    typedef typename Own::param_type param_type;
    twinsolve_uniform_int_distribution() {}
    explicit twinsolve_uniform_int_distribution(Integer least) : Own(least) {}
    explicit twinsolve_uniform_int_distribution(Integer least, Integer most) : Own(least, most) {}
    explicit twinsolve_uniform_int_distribution(const param_type &range) : Own(range) {}

    template <class Engine> Integer operator()(Engine &engine) { return (*this)(engine, this->param()); }
    template <class Engine> Integer operator()(Engine &engine, const param_type &range) {
        Integer own = twinsolve_whole([&] { return Own::operator()(engine, range); });
        return range.a() > range.b() ? own : twinsolve_between(range.a(), range.b(), own);
    }
};
}  // namespace std

#define mt19937 twinsolve_mt19937
#define mt19937_64 twinsolve_mt19937_64
#define minstd_rand twinsolve_minstd_rand
#define minstd_rand0 twinsolve_minstd_rand0
#define ranlux24 twinsolve_ranlux24
#define ranlux48 twinsolve_ranlux48
#define knuth_b twinsolve_knuth_b
#define default_random_engine twinsolve_default_random_engine
#define random_device twinsolve_random_device
#define uniform_int_distribution twinsolve_uniform_int_distribution
#endif

#endif
