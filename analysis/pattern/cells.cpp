#include "analysis/pattern/cells.hpp"

#include <algorithm>
#include <numeric>
#include <random>

namespace dartfield::analysis {

Cells::Cells(std::span<const Vec<2>> points, const Frame& frame, std::size_t crowd)
    : frame_(frame), points_(points.size()) {
    for (std::size_t axis = 0; axis < 2; ++axis) {
        shape_[axis] = static_cast<std::ptrdiff_t>(std::max(1.0, frame.sides[axis] / least_side));
        cells_per_unit_[axis] = static_cast<double>(shape_[axis]) / frame.sides[axis];
    }
    const auto cell_of = [&](const Vec<2>& point) {
        const auto [column, row] = index_of(point);
        return std::min(row, shape_[1] - 1) * shape_[0] + std::min(column, shape_[0] - 1);
    };
    starts_.resize(shape_[0] * shape_[1] + 1);
    for (const Vec<2>& point : points) ++starts_[cell_of(point)];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (const Vec<2>& point : points) points_[--starts_[cell_of(point)]] = point;

    std::minstd_rand random;
    for (std::size_t cell = 0; cell + 1 < starts_.size(); ++cell) {
        if (starts_[cell + 1] - starts_[cell] <= crowd) continue;
        std::shuffle(points_.data() + starts_[cell], points_.data() + starts_[cell + 1], random);
    }
}

Cells::Index Cells::index_of(const Vec<2>& place) const {
    return {static_cast<std::ptrdiff_t>(place[0] * cells_per_unit_[0]),
            static_cast<std::ptrdiff_t>(place[1] * cells_per_unit_[1])};
}

Cells::Contents Cells::at(Index index) const {
    Vec<2> shift{};
    for (std::size_t axis = 0; axis < 2; ++axis) {
        const int turns = (index[axis] >= shape_[axis]) - (index[axis] < 0);
        index[axis] -= turns * shape_[axis];
        shift[axis] = turns * frame_.sides[axis];
        if (turns != 0 && (!frame_.periodic || index[axis] >= shape_[axis])) return {};
    }
    const auto cell = index[1] * shape_[0] + index[0];
    return {{points_.data() + starts_[cell], points_.data() + starts_[cell + 1]}, shift};
}

}  // namespace dartfield::analysis
