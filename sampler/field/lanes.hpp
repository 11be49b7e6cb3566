// How many pixels or darts a leaf's rules take at a time: one on a GPU, whose threads are its lanes
// already, and a vector of them on a CPU. cpu/vector_lanes.hpp has the latter.
#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>

#include "sampler/pattern/rule.hpp"

namespace dartfield::detail {

struct OneLane {
    using Floats = float;
    using Ints = int;
    static constexpr int count = 1;

    DARTFIELD_RULE static float load(const float* from) { return *from; }
    DARTFIELD_RULE static int load(const std::uint32_t* from) { return static_cast<int>(*from); }
    DARTFIELD_RULE static float to_floats(int value) { return static_cast<float>(value); }
    DARTFIELD_RULE static int to_ints(float value) { return static_cast<int>(value); }
    template <typename Value>
    DARTFIELD_RULE static Value at_most(Value value, Value bound) {
        return value < bound ? value : bound;
    }
    template <typename Value>
    DARTFIELD_RULE static Value at_least(Value value, Value bound) {
        return value > bound ? value : bound;
    }
    /// The values at some indices, and those after them.
    DARTFIELD_RULE static std::array<float, 2> gather_pairs(const float* values, int index) {
        return {values[index], values[index + 1]};
    }
    /// `value_of(offset)` for each of the first offsets.
    template <typename ValueOf>
    DARTFIELD_RULE static float each(const std::uint32_t* offsets, int /*lanes*/,
                                     ValueOf value_of) {
        return value_of(*offsets);
    }
    DARTFIELD_RULE static int bits_of(float value) { return std::bit_cast<int>(value); }
    DARTFIELD_RULE static float magnitude(float value) { return fabsf(value); }
    /// Fused or not, so only for a marker.
    DARTFIELD_RULE static float multiply_add(float a, float b, float c) { return fmaf(a, b, c); }
    /// Of the first lanes.
    DARTFIELD_RULE static float largest(float values, int /*lanes*/) { return values; }
    /// A bit for each lane that is negative.
    DARTFIELD_RULE static unsigned negatives(int value) { return value < 0; }
    /// A bit for each of some values that is negative in any lane.
    template <std::size_t Count>
    DARTFIELD_RULE static unsigned which_have_negatives(const std::array<int, Count>& values) {
        unsigned bits = 0;
        DARTFIELD_UNROLL
        for (std::size_t index = 0; index < Count; ++index)
            bits |= negatives(values[index]) << index;
        return bits;
    }
    /// A bit for each of the first lanes.
    DARTFIELD_RULE static unsigned first(int /*lanes*/) { return 1; }
};

}  // namespace dartfield::detail
