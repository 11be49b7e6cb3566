// Where points and darts live. A bin is wide enough that its balls can conflict only with those of
// the bins that it is linked to. Where every cell of the grid is a bin, nothing is stored;
// otherwise only the bins that are needed exist, and they may be of many levels.
#pragma once

#include <array>
#include <cstdint>

#include "sampler/parallel/algorithms.hpp"
#include "sampler/space/engine/balls.hpp"
#include "sampler/space/engine/grid.hpp"

namespace dartfield::detail::space {

/// A bin's share of a list.
struct alignas(8) Span {
    Index begin;
    Index count;

    [[nodiscard]] DARTFIELD_RULE Index end() const { return begin + count; }
};

/// A neighbour, or one of its periodic images. Every bin is linked to itself.
struct alignas(16) Link {
    /// From the own bin's corner to the neighbour's.
    Shift shift;
    Index bin;
};

/// The bins that exist among 32 places in a row along x. They are numbered one after another.
struct alignas(32) Strip {
    static constexpr int length = 32;

    /// That of its first place.
    BinId id;
    Index first_bin;
    /// A bit for each place that has a bin.
    std::uint32_t bins;
    /// In its chain of the hash table.
    Index next;

    DARTFIELD_RULE static BinId id_for(BinId id) {
        id.at[0] &= -length;
        return id;
    }

    [[nodiscard]] DARTFIELD_RULE Index bin_at(int place) const {
        return first_bin + count_bits(bins & ((1U << place) - 1));
    }
};

/// A view, for kernels to copy.
struct Bins {
    static constexpr int dense_links = 27;

    Grid grid;
    /// Lists of spans have one more, which is empty: that of every bin that does not exist.
    Index count = 0;

    // Null if the bins are dense.
    /// In order of level, then z, y and x.
    const BinId* ids = nullptr;
    const std::uint64_t* link_starts = nullptr;
    const Link* links = nullptr;
    /// A hash table of 2^bits chains. Each ends with strip 0, which has no bins.
    const Index* heads = nullptr;
    const Strip* strips = nullptr;
    int bits = 0;

    [[nodiscard]] DARTFIELD_RULE bool is_dense() const { return ids == nullptr; }

    [[nodiscard]] DARTFIELD_RULE BinId id(Index bin) const {
        if (!is_dense()) return ids[bin];
        const Index row = bin / grid.axes[0].cells;
        const Index slice = row / grid.axes[1].cells;
        return {{static_cast<int>(bin - row * grid.axes[0].cells),
                 static_cast<int>(row - slice * grid.axes[1].cells), static_cast<int>(slice)},
                0};
    }

    [[nodiscard]] DARTFIELD_RULE Index chain_of(const BinId& strip_id) const {
        const std::uint64_t row = (std::uint64_t{1} << 32) * strip_id.at[2] + strip_id.at[1];
        const std::uint64_t key = row * golden_step + (strip_id.at[0] + strip_id.level);
        return static_cast<Index>((key ^ key >> 32) * golden_step >> (64 - bits));
    }

    [[nodiscard]] DARTFIELD_RULE const Strip& strip_of(const BinId& id) const {
        const BinId strip_id = Strip::id_for(id);
        Index strip = heads[chain_of(strip_id)];
        while ((strip != 0) & !(strips[strip].id == strip_id)) strip = strips[strip].next;
        return strips[strip];
    }

    /// For a bin that exists.
    [[nodiscard]] DARTFIELD_RULE Index find(const BinId& id) const {
        return is_dense() ? dense_number(id) : strip_of(id).bin_at(id.at[0] % Strip::length);
    }

    [[nodiscard]] DARTFIELD_RULE Index dense_number(const BinId& id) const {
        return (Index{1} * id.at[2] * grid.axes[1].cells + id.at[1]) * grid.axes[0].cells +
               id.at[0];
    }
};

/// The links of one bin.
class Neighbours {
public:
    DARTFIELD_RULE Neighbours(const Bins& bins, Index bin) : bins_(bins) {
        if (bins.is_dense()) {
            id_ = bins.id(bin);
        } else {
            first_ = bins.links + bins.link_starts[bin];
            count_ = static_cast<Index>(bins.link_starts[bin + 1] - bins.link_starts[bin]);
        }
    }

    [[nodiscard]] DARTFIELD_RULE Index count() const { return count_; }

    DARTFIELD_RULE Link operator[](Index number) const {
        if (first_ != nullptr) return first_[number];
        const auto digits = static_cast<int>(number);
        const std::array steps{digits % 3 - 1, digits / 3 % 3 - 1, digits / 9 - 1};
        Link link{};
        BinId other = id_;
        bool exists = true;
        DARTFIELD_UNROLL
        for (int axis = 0; axis < 3; ++axis) {
            const GridAxis& along = bins_.grid.axes[axis];
            link.shift[axis] = static_cast<float>(steps[axis]) * static_cast<float>(along.side);
            const int cell = other.at[axis] + steps[axis];
            const bool is_past_wall = (cell < 0) | (cell == along.cells);
            other.at[axis] = cell - (is_past_wall ? steps[axis] * along.cells : 0);
            exists &= bins_.grid.is_periodic | !is_past_wall;
        }
        link.bin = exists ? bins_.dense_number(other) : bins_.count;
        return link;
    }

private:
    const Bins& bins_;
    BinId id_{};
    const Link* first_ = nullptr;
    Index count_ = Bins::dense_links;
};

}  // namespace dartfield::detail::space
