#include "sampler/pattern/lattice.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <string>

#include "dartfield/error.hpp"
#include "sampler/pattern/rounding.hpp"
#include "sampler/text.hpp"

namespace dartfield::detail {
namespace {

using std::numbers::sqrt2;

/// Covers the four roundings to float in `Metric`, each of at most 2^-24 of a squared distance.
constexpr double metric_slack = 1 + 0x1p-22;

double magnitude_of(const Box2& box) {
    return std::max({-box.low[0], -box.low[1], box.high[0], box.high[1]});
}

/// The first site of `candidates` that is delivered at or above `wall`.
std::int64_t first_site_from(const LatticeAxis& axis, Range<std::int64_t> candidates, double wall,
                             Precision precision) {
    while (candidates.size() > 0) {
        const std::int64_t middle = candidates.begin + candidates.size() / 2;
        const bool is_below = with_real(
            precision, [&](auto real) { return axis.coordinate<decltype(real)>(middle) < wall; });
        if (is_below) {
            candidates.begin = middle + 1;
        } else {
            candidates.end = middle;
        }
    }
    return candidates.begin;
}

Range<std::int64_t> sites_between(const LatticeAxis& axis, Range<std::int64_t> candidates,
                                  double low, double high, Precision precision) {
    return {first_site_from(axis, candidates, low, precision),
            first_site_from(axis, candidates, high, precision)};
}

/// Square cells whose diagonal is the radius.
void lay_square_cells(Lattice& lattice, const Box2& box, double radius, Precision precision) {
    lattice.metric = {.radius_squared = 2.0F * sites_per_cell * sites_per_cell};
    const bool is_open = lattice.boundary == Boundary::open;
    for (int index = 0; index < 2; ++index) {
        LatticeAxis& axis = lattice.axes[index];
        axis.origin = is_open ? 0 : box.low[index];
        axis.pitch = radius / (sqrt2 * sites_per_cell);
        const auto site_near = [&](double coordinate) {
            return static_cast<std::int64_t>((coordinate - axis.origin) / axis.pitch);
        };
        const Range<std::int64_t> candidates{
            is_open ? site_near(box.low[index]) - sites_per_cell : 0,
            site_near(box.high[index]) + sites_per_cell};
        axis.sites = sites_between(axis, candidates, box.low[index], box.high[index], precision);
        if (!is_open && axis.sites.size() == 0) {
            // Only site 0 is in so thin a box, and float32 has rounded it out below the wall.
            axis.origin = std::nextafter(static_cast<float>(axis.origin), INFINITY);
            axis.sites =
                sites_between(axis, candidates, box.low[index], box.high[index], precision);
        }
        axis.cells = {axis.sites.begin >> site_bits, ((axis.sites.end - 1) >> site_bits) + 1};
    }
}

/// A whole number of cells an axis, each a little shorter than a square cell would be.
void lay_periodic_cells(Lattice& lattice, const Box2& box, double radius, Precision precision) {
    std::array<double, 2> radius_in_sites{};
    for (int index = 0; index < 2; ++index) {
        LatticeAxis& axis = lattice.axes[index];
        const double period = box.high[index] - box.low[index];
        axis.cells = {0, static_cast<std::int64_t>(std::ceil(period / radius * sqrt2))};
        const Range<std::int64_t> all_sites{0, axis.cells.end * sites_per_cell};
        axis.origin = box.low[index];
        axis.pitch = period / static_cast<double>(all_sites.end);
        axis.sites = sites_between(axis, all_sites, box.low[index], box.high[index], precision);
        // A point must not conflict with its own image, which no rounding brings nearer.
        radius_in_sites[index] = std::min(radius / axis.pitch, static_cast<double>(all_sites.end));
        if (radius_in_sites[index] > 1.499 * sites_per_cell) lattice.reach = 3;
    }
    const auto [along_x, along_y] = radius_in_sites;
    lattice.metric.radius_squared = static_cast<float>(along_x * along_x);
    lattice.metric.y_weight =
        static_cast<float>(lattice.metric.radius_squared / (along_y * along_y));
}

}  // namespace

double rounding_bound(const Box2& box, Boundary boundary, Precision precision) {
    return sqrt2 * coordinate_error(magnitude_of(box), boundary, precision);
}

Lattice make_lattice(const LatticeRequest& request, double radius) {
    const Box2& box = request.box;
    const Boundary boundary = request.boundary;
    const Precision precision = request.precision;
    const double width = box.high[0] - box.low[0];
    const double height = box.high[1] - box.low[1];
    const double narrowest = std::min(width, height);
    if (boundary == Boundary::periodic) check_period(narrowest, radius);
    // Such a window is a long march over cells, nearly all of whose points fall outside it.
    if (boundary == Boundary::open && narrowest < 0.01 * radius &&
        std::max(width, height) > 1e7 * radius) {
        throw InvalidRequest("an open box " + exact_text(narrowest) +
                             " across is under a hundredth of the radius, " + rough_text(radius) +
                             ", and over 1e7 radii long: widen it, or cut it up");
    }
    const double extra = inflation({rounding_bound(box, boundary, precision), magnitude_of(box)},
                                   radius, boundary, precision);
    // Every radius that spans a hard box gives one point. The smallest has the most sites.
    if (boundary == Boundary::hard) radius = std::min(radius, width + height);
    const auto inflated_by = [&](double amount) { return (radius + amount) * metric_slack; };
    check_scale(inflated_by(extra), radius);

    Lattice lattice;
    lattice.inflation = extra;
    lattice.boundary = boundary;
    lattice.precision = precision;
    lattice.seed = request.seed;
    if (boundary == Boundary::periodic) {
        // A period this tight cuts the disk short on its axis. The nearest image of a neighbour
        // is at most half a period along it, so half as much again on the other axis makes up.
        const bool is_tight = narrowest < inflated_by(extra);
        const double inflated =
            is_tight ? inflated_by(1.5 * extra) * metric_slack : inflated_by(extra);
        lay_periodic_cells(lattice, box, inflated, precision);
    } else {
        lay_square_cells(lattice, box, inflated_by(extra), precision);
    }
    const auto is_empty = [](const LatticeAxis& axis) { return axis.sites.size() == 0; };
    if (boundary != Boundary::open && std::ranges::any_of(lattice.axes, is_empty)) {
        refuse_precision("for a box only " + exact_text(narrowest) + " across", precision);
    }
    return lattice;
}

}  // namespace dartfield::detail
