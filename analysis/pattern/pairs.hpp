// The pair correlation: how often each distance occurs, against how often it would in white noise.
#pragma once

#include <cstddef>

#include "analysis/pattern/cells.hpp"
#include "analysis/pattern/histogram.hpp"
#include "analysis/team.hpp"

namespace dartfield::analysis {

/// A cell with more points is represented by this many, so that clusters take linear time. It is
/// eight times what a cell holds on average.
inline constexpr std::size_t most_paired_in_cell = 128;

struct PairCounts {
    Histogram near;
    /// The pairs at any distance.
    double all = 0;

    void add(const PairCounts& other) {
        near.add(other.near);
        all += other.all;
    }
};

/// One pass of the team.
[[nodiscard]] PairCounts count_pairs(const Cells& cells, const Frame& frame, Team& team);

/// `unit` is the frame's, in the caller's units.
[[nodiscard]] Curve pair_correlation(const PairCounts& counts, const Frame& frame, double unit);

}  // namespace dartfield::analysis
