// A marker may be rough, but must never mark a pixel that has a free site.
#include "sampler/tiles/coverage.hpp"
#include "tests/sampler/geometry.hpp"

namespace dartfield::test {

using detail::Metric;
using detail::sites_per_cell;

TEST_CASE("stamps close only covered pixels, and nearly all of those") {
    constexpr int side = sites_per_cell / 4;
    const Metric square = detail::make_lattice({}, 0.1).metric;
    Random random(1);
    int covered = 0;
    int closed = 0;
    int wrongly_closed = 0;
    for (int trial = 0; trial < 20'000; ++trial) {
        const Metric metric = random_metric(random);
        // The corners of the table's steps are the hardest places for it.
        const auto random_offset = [&] {
            constexpr int step = sites_per_cell >> detail::stamp_bits;
            return random.below(sites_per_cell / step) * step + random.below(2) * (step - 1);
        };
        const int x = random_offset();
        const int y = random_offset();
        const detail::Stamp& stamp =
            detail::stamp_table()[detail::stamp_index(detail::make_offset(x, y))];
        for (int pixel = 0; pixel < 256; ++pixel) {
            const int along_x = pixel % 16 * side;
            const int along_y = pixel / 16 * side;
            const auto mask = static_cast<detail::OpenMask>(stamp.rows[along_y / sites_per_cell] >>
                                                            16 * (along_x / sites_per_cell));
            const bool is_closed = !detail::may_be_free(
                mask, detail::make_offset(along_x % sites_per_cell, along_y % sites_per_cell));
            const int start_x = detail::stamp_start(x) * sites_per_cell + along_x - x;
            const int start_y = detail::stamp_start(y) * sites_per_cell + along_y - y;
            closed += is_closed;
            covered += covers(square, start_x, start_y, side);
            wrongly_closed += is_closed && !covers(metric, start_x, start_y, side);
        }
    }
    CHECK(wrongly_closed == 0);
    CHECK(closed > 0.97 * covered);
}

TEST_CASE("the analytic marker covers only covered children, and most of those") {
    Random random(2);
    int covered = 0;
    int marked = 0;
    int wrongly_marked = 0;
    for (int trial = 0; trial < 200'000; ++trial) {
        const Metric metric = random_metric(random);
        const int side = 1 << random.below(detail::site_bits - detail::mask_round);
        // A point whose circle passes near the parent's centre.
        const double angle = random.between(0, 6.2832);
        const double distance = std::sqrt(metric.radius_squared) + side * random.between(-2, 1);
        const auto dx = static_cast<int>(distance * std::cos(angle));
        const auto dy = static_cast<int>(distance * std::sin(angle) / std::sqrt(metric.y_weight));

        const auto clearances = detail::CoverTest(metric, side)
                                    .clearances(static_cast<float>(dx), static_cast<float>(dy));
        for (int child = 0; child < 4; ++child) {
            const bool is_covered =
                covers(metric, (child % 2 - 1) * side - dx, (child / 2 - 1) * side - dy, side);
            covered += is_covered;
            marked += clearances[child] < 0;
            wrongly_marked += clearances[child] < 0 && !is_covered;
        }
    }
    CHECK(wrongly_marked == 0);
    CHECK(marked > 0.8 * covered);
}

}  // namespace dartfield::test
