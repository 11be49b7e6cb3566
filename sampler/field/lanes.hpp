// How many pixels or darts the steps of a field take at a time: one on a GPU, whose threads are its
// lanes already, and a vector of them on a CPU. cpu/vector_lanes.hpp has the latter.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>

#include "sampler/region/region.hpp"

namespace dartfield::detail {

struct OneLane {
    using Floats = float;
    using Ints = int;
    static constexpr int count = 1;
    /// The most neighbours that a leaf gathers.
    static constexpr int room = 64;

    DARTFIELD_RULE static float load(const float* from) { return *from; }
    DARTFIELD_RULE static int load(const std::uint32_t* from) { return static_cast<int>(*from); }
    DARTFIELD_RULE static void set(float& values, int /*lane*/, float value) { values = value; }
    DARTFIELD_RULE static int counting_from(int first) { return first; }
    DARTFIELD_RULE static float to_floats(int value) { return static_cast<float>(value); }
    DARTFIELD_RULE static int bits_of(float value) { return std::bit_cast<int>(value); }
    DARTFIELD_RULE static float magnitude(float value) { return fabsf(value); }
    DARTFIELD_RULE static float positive_part(float value) { return value > 0 ? value : 0; }
    /// A bit for each lane that is negative.
    DARTFIELD_RULE static unsigned negatives(int value) { return value < 0; }
    /// A bit for each of the first lanes.
    DARTFIELD_RULE static unsigned first(int /*lanes*/) { return 1; }

    /// Writes the lanes that have a bit, one after another. It may write over a whole vector.
    template <typename Value, typename Values>
    DARTFIELD_RULE static void pack(Value* to, Values values, unsigned /*wanted*/) {
        *to = values;
    }

    /// Out of line, since it is long and few leaves need it.
    DARTFIELD_COLD_RULE static Fit fit_shape(const Region& region, const Rect& rect) {
        return region.fit_shape(rect);
    }
};

}  // namespace dartfield::detail
