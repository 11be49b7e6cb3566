// Arrays of the output type, which kernels learn at run time.
#pragma once

#include <cstddef>

#include "sampler/pattern/lattice.hpp"

namespace dartfield::detail {

inline std::size_t real_bytes(Precision precision) {
    return point_bytes(precision) / 2;
}

/// A view of numbers, or of packed points.
struct Reals {
    void* data;
    Precision precision;

    [[nodiscard]] DARTFIELD_RULE double get(std::size_t index) const {
        return precision == Precision::float32 ? static_cast<float*>(data)[index]
                                               : static_cast<double*>(data)[index];
    }
    DARTFIELD_RULE void set(std::size_t index, double value) const {
        if (precision == Precision::float32) {
            static_cast<float*>(data)[index] = static_cast<float>(value);
        } else {
            static_cast<double*>(data)[index] = value;
        }
    }

    [[nodiscard]] DARTFIELD_RULE Point2<double> point(std::size_t index) const {
        return {get(2 * index), get(2 * index + 1)};
    }
    DARTFIELD_RULE void set_point(std::size_t index, Point2<double> point) const {
        set(2 * index, point[0]);
        set(2 * index + 1, point[1]);
    }
};

}  // namespace dartfield::detail
