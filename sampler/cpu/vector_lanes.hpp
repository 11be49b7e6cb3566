// What field/lanes.hpp has for one lane, for the widest vectors of this file's instruction set.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#include "sampler/cpu/simd.hpp"

namespace dartfield::detail::cpu::DARTFIELD_ISA {

struct VectorLanes {
    using Floats = cpu::Floats;
    using Ints = cpu::Ints;
    static constexpr int count = lanes;

    DARTFIELD_RULE static Floats load(const float* from) { return load_as<Floats>(from); }
    DARTFIELD_RULE static Ints load(const std::uint32_t* from) { return load_as<Ints>(from); }
    DARTFIELD_RULE static Ints counting_from(int first) { return first + lane_numbers(); }
    DARTFIELD_RULE static Ints to_ints(Floats values) {
        return __builtin_convertvector(values, Ints);
    }
    template <typename Values, typename Value>
    DARTFIELD_RULE static Values at_most(Values values, Value bound) {
        return values < bound ? values : bound;
    }
    template <typename Values, typename Value>
    DARTFIELD_RULE static Values at_least(Values values, Value bound) {
        return values > bound ? values : bound;
    }

    DARTFIELD_RULE static std::array<Floats, 2> gather_pairs(const float* values, Ints indices) {
#ifdef __AVX512F__
        // Half as many loads as gathering the floats would take.
        const auto half = [&](__m256i some) {
            return _mm512_castpd_ps(
                _mm512_mask_i32gather_pd(_mm512_setzero_pd(), 0xff, some, values, sizeof(float)));
        };
        const auto halves = std::bit_cast<std::array<Eight, 2>>(indices);
        const Floats low = half(reinterpret_cast<__m256i>(halves[0]));
        const Floats high = half(reinterpret_cast<__m256i>(halves[1]));
        const auto every_other = [&](int first) {
            return _mm512_permutex2var_ps(
                low, reinterpret_cast<__m512i>(2 * lane_numbers() + first), high);
        };
        return {every_other(0), every_other(1)};
#else
        std::array<Floats, 2> pairs{};
        DARTFIELD_UNROLL
        for (int lane = 0; lane < lanes; ++lane) {
            pairs[0][lane] = values[indices[lane]];
            pairs[1][lane] = values[indices[lane] + 1];
        }
        return pairs;
#endif
    }

    template <typename ValueOf>
    DARTFIELD_RULE static Floats each(const std::uint32_t* offsets, int wanted, ValueOf value_of) {
        Floats values{};
        for (int lane = 0; lane < wanted; ++lane)
            values = lane_numbers() == lane ? value_of(offsets[lane]) - Floats{} : values;
        return values;
    }

    DARTFIELD_RULE static Ints bits_of(Floats values) { return reinterpret_cast<Ints>(values); }
    DARTFIELD_RULE static Floats to_floats(Ints values) {
        return __builtin_convertvector(values, Floats);
    }

    DARTFIELD_RULE static Floats magnitude(Floats values) {
        return reinterpret_cast<Floats>(reinterpret_cast<Ints>(values) & INT32_MAX);
    }

    DARTFIELD_RULE static Floats multiply_add(Floats a, Floats b, Floats c) {
        return lanes > 4 ? Arithmetic<Floats>::multiply_add(a, b, c) : a * b + c;
    }
    DARTFIELD_RULE static float largest(Floats values, int wanted) {
        float most = values[0];
        for (int lane = 1; lane < wanted; ++lane) most = values[lane] > most ? values[lane] : most;
        return most;
    }

    DARTFIELD_RULE static unsigned negatives(Ints values) { return sign_bits(values); }
    DARTFIELD_RULE static unsigned which_have_negatives(const std::array<Ints, 4>& values) {
        return any_negative(values);
    }
    DARTFIELD_RULE static unsigned which_have_negatives(const std::array<Ints, 8>& values) {
        return any_negative({values[0], values[1], values[2], values[3]}) |
               any_negative({values[4], values[5], values[6], values[7]}) << 4;
    }
    DARTFIELD_RULE static unsigned first(int wanted) {
        return (1U << (wanted < lanes ? wanted : lanes)) - 1;
    }

    /// These touch no memory past the first lanes.
    DARTFIELD_RULE static std::array<std::uint32_t, lanes> copy_first(const std::uint32_t* from,
                                                                      int wanted) {
        std::array<std::uint32_t, lanes> copy{};
#ifdef __AVX512F__
        _mm512_storeu_si512(copy.data(),
                            _mm512_maskz_loadu_epi32(static_cast<__mmask16>(first(wanted)), from));
#else
        for (int lane = 0; lane < wanted; ++lane) copy[lane] = from[lane];
#endif
        return copy;
    }
    DARTFIELD_RULE static void store_first(float* to, Floats values, int wanted) {
#ifdef __AVX512F__
        _mm512_mask_storeu_ps(to, static_cast<__mmask16>(first(wanted)), values);
#else
        for (int lane = 0; lane < wanted; ++lane) to[lane] = values[lane];
#endif
    }

    /// Writes the lanes that have a bit, one after another. It may write over a whole vector.
    template <typename Value, typename Values>
    DARTFIELD_RULE static void pack(Value* to, Values values, unsigned wanted) {
#ifdef __AVX512F__
        const auto words = reinterpret_cast<__m512i>(values);
        _mm512_storeu_si512(
            to, _mm512_mask_compress_epi32(words, static_cast<__mmask16>(wanted), words));
#else
        DARTFIELD_UNROLL
        for (int index = 0; index < lanes; ++index) {
            *to = values[index];
            to += wanted >> index & 1;
        }
#endif
    }

private:
    using Eight = std::int32_t __attribute__((vector_size(32)));

    template <typename Vector>
    DARTFIELD_RULE static Vector load_as(const void* from) {
        Vector values;
        std::memcpy(&values, from, sizeof values);
        return values;
    }
};

}  // namespace dartfield::detail::cpu::DARTFIELD_ISA
