// Four floats at a time: one vector on any CPU, and four registers of a GPU's thread. Compilers do
// not find the vectors by themselves.
#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>

#include "sampler/pattern/rule.hpp"

namespace dartfield::detail::thinning {

#ifdef __CUDACC__

using FourFloats = std::array<float, 4>;

DARTFIELD_RULE FourFloats add_squares(FourFloats sums, const std::array<float, 4>& values,
                                      float centre) {
    DARTFIELD_UNROLL
    for (int lane = 0; lane < 4; ++lane)
        sums[lane] += (values[lane] - centre) * (values[lane] - centre);
    return sums;
}

DARTFIELD_RULE FourFloats lesser(FourFloats a, FourFloats b) {
    return {fminf(a[0], b[0]), fminf(a[1], b[1]), fminf(a[2], b[2]), fminf(a[3], b[3])};
}

DARTFIELD_RULE unsigned lanes_within(FourFloats squares, float bound,
                                     const std::array<int, 4>& numbers, int end) {
    unsigned bits = 0;
    DARTFIELD_UNROLL
    for (int lane = 0; lane < 4; ++lane)
        bits |= (!(squares[lane] > bound) && numbers[lane] < end ? 1U : 0U) << lane;
    return bits;
}

#else

using FourFloats = float __attribute__((vector_size(16)));
using FourInts = int __attribute__((vector_size(16)));

/// Adds the square of each value's distance from `centre`.
DARTFIELD_RULE FourFloats add_squares(FourFloats sums, const std::array<float, 4>& values,
                                      float centre) {
    const FourFloats apart = std::bit_cast<FourFloats>(values) - centre;
    return sums + apart * apart;
}

DARTFIELD_RULE FourFloats lesser(FourFloats a, FourFloats b) {
    return a < b ? a : b;
}

/// A bit for each lane whose square is not over `bound`, and whose number is under `end`.
DARTFIELD_RULE unsigned lanes_within(FourFloats squares, float bound,
                                     const std::array<int, 4>& numbers, int end) {
    const FourInts bits =
        ~(squares > bound) & (std::bit_cast<FourInts>(numbers) < end) & FourInts{1, 2, 4, 8};
    const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(bits);
    const std::uint64_t both = halves[0] | halves[1];
    return static_cast<unsigned>(both | both >> 32);
}

#endif

DARTFIELD_RULE float least_lane(FourFloats values) {
    const FourFloats pairs = lesser(values, FourFloats{values[2], values[3], values[0], values[1]});
    return lesser(pairs, FourFloats{pairs[1], pairs[0], pairs[3], pairs[2]})[0];
}

}  // namespace dartfield::detail::thinning
