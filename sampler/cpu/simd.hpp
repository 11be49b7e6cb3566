// The widest vectors of the instruction set that this file is compiled for, and the few operations
// that the compiler's vector extensions lack.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <utility>

#include "sampler/pattern/metric.hpp"

#ifdef __SSE2__
#include <immintrin.h>
#endif

namespace dartfield::detail {
namespace cpu {

#ifdef __AVX512F__
inline constexpr int lanes = 16;
#elif defined(__AVX2__)
inline constexpr int lanes = 8;
#else
inline constexpr int lanes = 4;
#endif

using Floats = float __attribute__((vector_size(4 * lanes)));
using Ints = std::int32_t __attribute__((vector_size(4 * lanes)));

/// 0, 1, 2 and so on.
[[gnu::always_inline]] inline Ints lane_numbers() {
    return []<int... Lane>(std::integer_sequence<int, Lane...>) {
        return Ints{Lane...};
    }(std::make_integer_sequence<int, lanes>());
}

/// Four words from each of `lanes / 4` rows.
[[gnu::always_inline]] inline Ints load_rows(const std::uint32_t* first,
                                             [[maybe_unused]] std::ptrdiff_t stride) {
#ifdef __AVX2__
    const auto row = [&](int index) {
        return _mm_loadu_si128(reinterpret_cast<const __m128i*>(first + index * stride));
    };
#endif
#ifdef __AVX512F__
    __m512i rows = _mm512_zextsi128_si512(row(0));
    rows = _mm512_inserti32x4(rows, row(1), 1);
    rows = _mm512_inserti32x4(rows, row(2), 2);
    return reinterpret_cast<Ints>(_mm512_inserti32x4(rows, row(3), 3));
#elif defined(__AVX2__)
    return reinterpret_cast<Ints>(_mm256_set_m128i(row(1), row(0)));
#else
    Ints words;
    std::memcpy(&words, first, sizeof words);
    return words;
#endif
}

/// Each lane's sign bit.
[[gnu::always_inline]] inline unsigned sign_bits(Ints values) {
#ifdef __AVX512F__
    return _mm512_movepi32_mask(reinterpret_cast<__m512i>(values));
#elif defined(__AVX2__)
    return _mm256_movemask_ps(reinterpret_cast<__m256>(values));
#elif defined(__SSE2__)
    return _mm_movemask_ps(reinterpret_cast<__m128>(values));
#else
    const Ints bits = values >> 31 & Ints{1, 2, 4, 8};
    return bits[0] | bits[1] | bits[2] | bits[3];
#endif
}

/// For each of four vectors, a bit that says whether any lane is negative.
[[gnu::always_inline]] inline unsigned any_negative(const std::array<Ints, 4>& vectors) {
#ifdef __AVX512F__
    // Saturating packs keep signs, and leave each vector a quarter of every 128-bit lane.
    const auto pack = [&](int first) {
        return _mm512_packs_epi32(reinterpret_cast<__m512i>(vectors[first]),
                                  reinterpret_cast<__m512i>(vectors[first + 1]));
    };
    const __m512i bytes = _mm512_packs_epi16(pack(0), pack(2));
    std::uint32_t quarters = _mm512_test_epi32_mask(bytes, _mm512_set1_epi8(-128));
    quarters |= quarters >> 8;
    return (quarters | quarters >> 4) & 0xf;
#else
    unsigned bits = 0;
    DARTFIELD_UNROLL
    for (int index = 0; index < 4; ++index)
        bits |= unsigned{sign_bits(vectors[index]) != 0} << index;
    return bits;
#endif
}

}  // namespace cpu

template <>
struct Arithmetic<cpu::Floats> {
    using Floats = cpu::Floats;

    DARTFIELD_RULE static Floats splat(float value) { return value - Floats{}; }

    DARTFIELD_RULE static Floats multiply_add(Floats a, Floats b, Floats c) {
#ifdef __AVX512F__
        return _mm512_fmadd_ps(a, b, c);
#elif defined(__AVX2__)
        return _mm256_fmadd_ps(a, b, c);
#else
        Floats sum;
        for (int lane = 0; lane < cpu::lanes; ++lane) {
#ifdef FP_FAST_FMAF
            sum[lane] = std::fma(a[lane], b[lane], c[lane]);
#else
            // Rounding twice can differ from a fused step, but not in `Metric`: its first sum is
            // of whole numbers and exact in a double, and of its second only the sign is used.
            sum[lane] = static_cast<float>(double{a[lane]} * b[lane] + c[lane]);
#endif
        }
        return sum;
#endif
    }
};

}  // namespace dartfield::detail
