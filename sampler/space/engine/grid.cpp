#include "sampler/space/engine/grid.hpp"

#include <cmath>
#include <limits>
#include <numbers>

#include "dartfield/error.hpp"
#include "sampler/pattern/rounding.hpp"
#include "sampler/space/engine/balls.hpp"
#include "sampler/text.hpp"

namespace dartfield::detail::space {
namespace {

/// Around an open window, in radii. docs/method.md gives the reason.
constexpr double open_margin = 14;

/// Sets the first and last numbers of the output type that lie in `[low, high)`.
void set_walls(GridAxis& axis, double low, double high, Precision precision) {
    with_real(precision, [&]<Coordinate Real>(Real) {
        constexpr Real far = std::numeric_limits<Real>::infinity();
        const auto least = static_cast<Real>(delivered(low, precision));
        const auto most = static_cast<Real>(delivered(high, precision));
        axis.least = least < low ? std::nextafter(least, far) : least;
        axis.most = most >= high ? std::nextafter(most, -far) : most;
    });
    if (axis.least > axis.most)
        refuse_precision("for a box only " + exact_text(high - low) + " across", precision);
}

double unit_for(const GridRequest& request) {
    const Box3& box = request.box;
    double squares = 0;
    const double magnitude = Block{box.low, box.high}.magnitude();
    const double largest = coordinate_error(magnitude, request.boundary, request.precision);
    for (int index = 0; index < 3; ++index) {
        double error = coordinate_error(std::max(-box.low[index], box.high[index]),
                                        request.boundary, request.precision);
        // A point beside a periodic seam may be moved a whole step, to keep it in the box.
        if (request.boundary == Boundary::periodic) error *= 1.5;
        squares += (error / largest) * (error / largest);
    }
    // A mesh's points are sums of a few vectors, any axis of which may be the largest.
    const double bound = largest * std::sqrt(squares) +
                         (request.boundary == Boundary::open
                              ? 0
                              : coordinate_error(magnitude, request.boundary, Precision::float64));
    const double extra =
        inflation({bound, magnitude}, request.radius, request.boundary, request.precision);
    const double unit = (request.radius + extra) * (1 + float_slack);
    check_scale(unit, request.radius);
    return unit;
}

void set_cells(GridAxis& axis, double cells, double cell_length, const GridRequest& request,
               double unit) {
    if (cells > 1 << max_grid_level) {
        throw InvalidRequest("the domain is " + rough_text(cells * cell_length / request.radius) +
                             " radii across, and may be at most " +
                             rough_text(request.cell_side * (1 << max_grid_level)) +
                             ": give a larger radius, or sample its parts one by one");
    }
    axis.cells = static_cast<int>(cells);
    axis.pitch = std::max(cell_length / sites_per_cell, std::numeric_limits<double>::min());
    axis.side = cell_length / unit;
}

}  // namespace

Grid fill_box(const GridRequest& request) {
    const Box3& box = request.box;
    Grid grid{.axes = {},
              .precision = request.precision,
              .is_periodic = request.boundary == Boundary::periodic};
    const Vector sides = box.high - box.low;
    if (grid.is_periodic) check_period(std::ranges::min(sides), request.radius);
    for (int index = 0; index < 3 && request.boundary != Boundary::open; ++index)
        set_walls(grid.axes[index], box.low[index], box.high[index], request.precision);
    grid.unit = unit_for(request);

    const double least_length = request.cell_side * grid.unit;
    for (int index = 0; index < 3; ++index) {
        GridAxis& axis = grid.axes[index];
        if (request.boundary == Boundary::open) {
            const double margin = std::ceil(open_margin / request.cell_side);
            const double first = std::floor(box.low[index] / least_length) - margin;
            const double last = std::floor(box.high[index] / least_length) + margin;
            axis.first = static_cast<std::int64_t>(first);
            set_cells(axis, last + 1 - first, least_length, request, grid.unit);
            continue;
        }
        // Between two numbers of the output type, no rounding can take a point out of the box.
        axis.origin = grid.is_periodic ? box.low[index] : axis.least;
        const double span = grid.is_periodic ? sides[index] : axis.most - axis.least;
        if (grid.is_periodic) axis.period = span;
        const double cells = std::max(std::floor(span / least_length), 1.0);
        int folds = 0;
        while (!grid.is_periodic && folds < last_space_round &&
               std::ldexp(span, folds + 1) <= least_length)
            ++folds;
        axis.sites = sites_per_cell >> folds;
        set_cells(axis, cells, std::ldexp(span / cells, folds), request, grid.unit);
    }
    return grid;
}

Grid cover_box(const GridRequest& request) {
    Grid grid{.axes = {}, .precision = request.precision};
    grid.unit = unit_for(request);
    const double cell_length = request.cell_side * grid.unit;
    for (int index = 0; index < 3; ++index) {
        grid.axes[index].origin = request.box.low[index];
        const double span = request.box.high[index] - request.box.low[index];
        set_cells(grid.axes[index], std::floor(span / cell_length) + 1, cell_length, request,
                  grid.unit);
    }
    return grid;
}

}  // namespace dartfield::detail::space
