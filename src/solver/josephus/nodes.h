/* The steps of a search in order.c's tree, in plain C and in AVX2. */
#pragma once

#include "base/text.h"
#include "base/wide.h"
#include "base/word.h"

enum {
    NARROW_WIDTH = 32,
    WIDE_WIDTH = 16,
    NARROW_BIAS = 1 << 15 /* since vectors compare with a sign */
};

/* One cache line: for each child, the seats left under the children before it. */
union node {
    int16_t narrow[NARROW_WIDTH];
    int32_t wide[WIDE_WIDTH];
};

static inline void node_set(union node *node, bool is_narrow, size_t child, uint32_t before)
{
    if (is_narrow)
        node->narrow[child] = (int16_t)((int32_t)before - NARROW_BIAS);
    else
        node->wide[child] = (int32_t)before;
}

struct node_methods {
    uint64_t (*count_ones)(uint64_t word);
    uint32_t (*find_one)(uint64_t word, uint32_t rank);

    /*
     * Both return the child that has the seat of `*rank`, take it out, and make the rank the
     * child's.
     */
    uint32_t (*descend_narrow)(union node *node, uint32_t *rank);
    uint32_t (*descend_wide)(union node *node, uint32_t *rank);
};

static inline uint64_t count_ones_portably(uint64_t word)
{
    return (uint64_t)count_ones(word);
}

/* How many of the bytes, which are below 128, are at most `rank`. */
static inline uint32_t count_bytes_up_to(uint64_t bytes, uint32_t rank)
{
    const uint64_t top_bits = (EVERY_BYTE(rank | 0x80) - bytes) & EVERY_BYTE(0x80);
    const uint64_t running_counts = (top_bits >> 7) * EVERY_BYTE(1);
    return (uint32_t)(running_counts >> 56);
}

/* Running counts of ones find the byte, and then those of that byte's bits find the bit. */
static inline uint32_t find_one_portably(uint64_t word, uint32_t rank)
{
    const uint64_t through_byte = count_ones_in_bytes(word) * EVERY_BYTE(1);
    const uint32_t offset = 8 * count_bytes_up_to(through_byte, rank);
    const uint8_t before_byte = (uint8_t)(through_byte << 8 >> offset);

    /* Each bit of that byte gets a byte of its own, as 0 or 1. */
    const uint64_t spread = EVERY_BYTE(word >> offset) & 0x8040201008040201;
    const uint64_t bits = (spread + EVERY_BYTE(0x7f)) >> 7 & EVERY_BYTE(1);
    const uint64_t through_bit = bits * EVERY_BYTE(1);
    return offset + count_bytes_up_to(through_bit, rank - before_byte);
}

static inline uint32_t descend_narrow_portably(union node *node, uint32_t *rank)
{
    const int16_t biased = (int16_t)((int32_t)*rank - NARROW_BIAS);
    int16_t later = 0;
    for (int i = 0; i < NARROW_WIDTH; i++) {
        const int16_t is_later = node->narrow[i] > biased ? 1 : 0;
        later = (int16_t)(later + is_later);
        node->narrow[i] = (int16_t)(node->narrow[i] - is_later);
    }
    *rank = (uint32_t)(biased - node->narrow[NARROW_WIDTH - 1 - later]);
    return (uint32_t)(NARROW_WIDTH - 1 - later);
}

static inline uint32_t descend_wide_portably(union node *node, uint32_t *rank)
{
    const int32_t wanted = (int32_t)*rank;
    int32_t later = 0;
    for (int i = 0; i < WIDE_WIDTH; i++) {
        const int32_t is_later = node->wide[i] > wanted ? 1 : 0;
        later += is_later;
        node->wide[i] -= is_later;
    }
    *rank = (uint32_t)(wanted - node->wide[WIDE_WIDTH - 1 - later]);
    return (uint32_t)(WIDE_WIDTH - 1 - later);
}

#define PORTABLE_METHODS                                                                           \
    ((struct node_methods){.count_ones = count_ones_portably,                                      \
                           .find_one = find_one_portably,                                          \
                           .descend_narrow = descend_narrow_portably,                              \
                           .descend_wide = descend_wide_portably})

#ifdef __x86_64__
#include <immintrin.h>

/* NOLINTBEGIN(portability-simd-intrinsics): the portable twins are above */
#define AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt"), flatten))

AVX2 static inline uint64_t count_ones_with_avx2(uint64_t word)
{
    return (uint64_t)__builtin_popcountll(word);
}

AVX2 static inline uint32_t find_one_with_avx2(uint64_t word, uint32_t rank)
{
    return (uint32_t)_tzcnt_u64(_pdep_u64(UINT64_C(1) << rank, word));
}

/* A comparison gives -1 in the lanes of the later children, which is just what they must add. */
AVX2 static inline uint32_t descend_narrow_with_avx2(union node *node, uint32_t *rank)
{
    __m256i *halves = (__m256i *)node;
    const int32_t biased = (int32_t)*rank - NARROW_BIAS;
    const __m256i wanted = _mm256_set1_epi16((short)biased);
    const __m256i low = halves[0];
    const __m256i high = halves[1];
    const __m256i low_later = _mm256_cmpgt_epi16(low, wanted);
    const __m256i high_later = _mm256_cmpgt_epi16(high, wanted);
    const int later_bits = _mm256_movemask_epi8(_mm256_packs_epi16(low_later, high_later));
    const int child = NARROW_WIDTH - 1 - __builtin_popcount((unsigned)later_bits);
    *rank = (uint32_t)(biased - node->narrow[child]);
    halves[0] = _mm256_add_epi16(low, low_later);
    halves[1] = _mm256_add_epi16(high, high_later);
    return (uint32_t)child;
}

AVX2 static inline uint32_t descend_wide_with_avx2(union node *node, uint32_t *rank)
{
    __m256i *halves = (__m256i *)node;
    const __m256i wanted = _mm256_set1_epi32((int)*rank);
    const __m256i low = halves[0];
    const __m256i high = halves[1];
    const __m256i low_later = _mm256_cmpgt_epi32(low, wanted);
    const __m256i high_later = _mm256_cmpgt_epi32(high, wanted);
    const int later_bits = _mm256_movemask_epi8(_mm256_packs_epi32(low_later, high_later));
    const int child =
        WIDE_WIDTH - 1 - __builtin_popcount((unsigned)later_bits) / 2; /* two for each */
    *rank -= (uint32_t)node->wide[child];
    halves[0] = _mm256_add_epi32(low, low_later);
    halves[1] = _mm256_add_epi32(high, high_later);
    return (uint32_t)child;
}

/* NOLINTEND(portability-simd-intrinsics) */

#define AVX2_METHODS                                                                               \
    ((struct node_methods){.count_ones = count_ones_with_avx2,                                     \
                           .find_one = find_one_with_avx2,                                         \
                           .descend_narrow = descend_narrow_with_avx2,                             \
                           .descend_wide = descend_wide_with_avx2})
#endif
