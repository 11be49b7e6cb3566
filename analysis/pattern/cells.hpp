// The points of one set, sorted into a grid for the spectrum and the pair correlation.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "analysis/geometry.hpp"

namespace dartfield::analysis {

/// The box, with its low corner at the origin and the first set's spacing as the unit of length.
struct Frame {
    Vec<2> sides{};
    bool periodic = false;

    [[nodiscard]] double area() const { return sides[0] * sides[1]; }
};

class Cells {
public:
    /// No cell is narrower, unless the frame is.
    static constexpr double least_side = 4;

    using Index = std::array<std::ptrdiff_t, 2>;

    /// The points of a cell lie at `point + shift`.
    struct Contents {
        std::span<const Vec<2>> points;
        Vec<2> shift{};
    };

    /// The points lie in the frame. Those of a cell that has over `crowd` are shuffled, so that the
    /// first are a fair sample.
    Cells(std::span<const Vec<2>> points, const Frame& frame, std::size_t crowd);

    [[nodiscard]] std::size_t point_count() const { return points_.size(); }
    [[nodiscard]] const Index& shape() const { return shape_; }

    /// Of any place from the origin on.
    [[nodiscard]] Index index_of(const Vec<2>& place) const;
    /// Past the walls there is one ring of copies on a torus, and otherwise nothing.
    [[nodiscard]] Contents at(Index index) const;

private:
    Frame frame_;
    Index shape_{};
    Vec<2> cells_per_unit_{};
    std::vector<std::size_t> starts_;
    std::vector<Vec<2>> points_;
};

}  // namespace dartfield::analysis
