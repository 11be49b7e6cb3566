// What field/lanes.hpp has for one lane, for the widest vectors of this file's instruction set.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

#include "sampler/cpu/simd.hpp"
#include "sampler/region/region.hpp"

namespace dartfield::detail::cpu::DARTFIELD_ISA {

struct VectorLanes {
    using Floats = cpu::Floats;
    using Ints = cpu::Ints;
    static constexpr int count = lanes;
    static constexpr int room = 512;

    DARTFIELD_RULE static Floats load(const float* from) { return load_as<Floats>(from); }
    DARTFIELD_RULE static Ints load(const std::uint32_t* from) { return load_as<Ints>(from); }
    DARTFIELD_RULE static Ints counting_from(int first) { return first + lane_numbers(); }
    DARTFIELD_RULE static void set(Floats& values, int lane, float value) {
        values = lane_numbers() == lane ? value - Floats{} : values;
    }
    DARTFIELD_RULE static Ints bits_of(Floats values) { return reinterpret_cast<Ints>(values); }
    DARTFIELD_RULE static Floats to_floats(Ints values) {
        return __builtin_convertvector(values, Floats);
    }

    DARTFIELD_RULE static Floats magnitude(Floats values) {
        return reinterpret_cast<Floats>(reinterpret_cast<Ints>(values) & INT32_MAX);
    }
    DARTFIELD_RULE static Floats positive_part(Floats values) {
        return values > 0 ? values : Floats{};
    }

    DARTFIELD_RULE static unsigned negatives(Ints values) { return sign_bits(values); }
    DARTFIELD_RULE static unsigned first(int wanted) {
        return (1U << (wanted < lanes ? wanted : lanes)) - 1;
    }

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

    [[gnu::noinline]] static Fit fit_shape(const Region& region, const Rect& rect) {
        return region.fit_shape(rect);
    }

private:
    template <typename Vector>
    DARTFIELD_RULE static Vector load_as(const void* from) {
        Vector values;
        std::memcpy(&values, from, sizeof values);
        return values;
    }
};

}  // namespace dartfield::detail::cpu::DARTFIELD_ISA
