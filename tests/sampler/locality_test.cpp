// The margin around a batch rests on this: what lies beyond an edge soon stops mattering.
#include <iterator>

#include "sampler/fill.hpp"
#include "tests/sampler/subject.hpp"

namespace dartfield::test {

TEST_CASE("a wall disturbs the pattern less with every cell") {
    constexpr int depths = 10;
    constexpr std::int64_t length = 1 << 18;
    constexpr std::int64_t height = 48;
    // A strip of the endless pattern, with coordinates in cells.
    detail::Lattice lattice = detail::make_lattice({.boundary = Boundary::open}, 1);
    for (const auto& [axis, cells] : {std::pair{0, length}, std::pair{1, height}}) {
        lattice.axes[axis] = {.pitch = 1.0 / detail::sites_per_cell,
                              .sites = {0, cells * detail::sites_per_cell},
                              .cells = {0, cells}};
    }
    const auto engines = subject_engines();
    const auto sorted_points = [&](Boundary boundary) {
        lattice.boundary = boundary;
        std::vector<Point2<double>> points(length * height / 2);
        points.resize(fill(*engines.front(), lattice, {points.data(), points.size()}, {}).count);
        std::erase_if(points, [&](const Point2<double>& point) {
            return point[0] < 30 || point[0] > length - 30 ||
                   std::abs(point[1] - height / 2.0) < height / 2.0 - depths;
        });
        std::ranges::sort(points);
        return points;
    };
    std::vector<Point2<double>> moved;
    std::ranges::set_symmetric_difference(sorted_points(Boundary::open),
                                          sorted_points(Boundary::hard), std::back_inserter(moved));

    std::array<double, depths> moved_per_cell{};
    for (const Point2<double>& point : moved) {
        const auto row = static_cast<std::int64_t>(point[1]);
        moved_per_cell.at(std::min(row, height - 1 - row)) += 0.5 / length;
    }
    INFO("points moved per cell, by depth: " << std::scientific << moved_per_cell[0] << " "
                                             << moved_per_cell[2] << " " << moved_per_cell[4] << " "
                                             << moved_per_cell[6] << " " << moved_per_cell[8]);
    CHECK(moved_per_cell[0] > 0.1);
    for (int depth = 2; depth < depths; depth += 2) {
        CHECK(moved_per_cell[depth] <= moved_per_cell[depth - 2] / 10);
    }
}

}  // namespace dartfield::test
