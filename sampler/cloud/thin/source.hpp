// A cloud as a source of darts: where each one lands, and when it arrives.
#pragma once

#include <cstdint>

#include "sampler/cloud/place.hpp"
#include "sampler/parallel/input.hpp"
#include "sampler/pattern/darts.hpp"

namespace dartfield::detail::thinning {

/// A view, for kernels to copy.
template <int Dimension>
struct Source {
    CloudView cloud;
    std::uint64_t key;

    static Source of(const CloudView& cloud, std::uint64_t seed) {
        return {cloud, mix(mix(seed + golden_step))};
    }

    /// Of two darts that arrive together, the one with the lower index is first. This is part of
    /// the pattern version.
    [[nodiscard]] DARTFIELD_RULE Index arrival(Index index) const {
        return static_cast<Index>(mix(key + index * golden_step) >> 32);
    }

    [[nodiscard]] DARTFIELD_RULE Place<Dimension> place(Index index) const {
        Place<Dimension> place;
        DARTFIELD_UNROLL
        for (int axis = 0; axis < Dimension; ++axis) place[axis] = cloud.at(index, axis);
        return place;
    }

    [[nodiscard]] DARTFIELD_RULE const std::byte* address(Index index) const {
        return cloud.data + index * cloud.point_bytes;
    }
};

/// The darts that arrive from `first` to `last`, and a list that has them all and few others.
struct Wave {
    Index first;
    Index last;
    /// Rising. Null stands for every index of the cloud.
    const Index* list;
    Index length;

    [[nodiscard]] DARTFIELD_RULE Index operator[](Index item) const {
        return list != nullptr ? list[item] : item;
    }
    [[nodiscard]] DARTFIELD_RULE bool has(Index arrival) const {
        return arrival - first <= last - first;
    }
};

}  // namespace dartfield::detail::thinning
