// A cube root with the same bits on every machine, which no library's promises.
#pragma once

#include <bit>
#include <cstdint>

#include "sampler/pattern/rule.hpp"

namespace dartfield::detail {

/// Of a finite number that is not negative.
DARTFIELD_RULE double cube_root(double value) {
    // A third of the exponent is right to 6%, and each of Halley's steps triples the digits.
    constexpr std::uint64_t bias = std::bit_cast<std::uint64_t>(1.0) / 3 * 2;
    auto root = std::bit_cast<double>(std::bit_cast<std::uint64_t>(value) / 3 + bias);
    DARTFIELD_UNROLL
    for (int step = 0; step < 3; ++step) {
        const double ratio = value / root / root / root;
        root *= (1 + 2 * ratio) / (2 + ratio);
    }
    return value > 0 ? root : 0;
}

}  // namespace dartfield::detail
