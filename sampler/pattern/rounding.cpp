#include "sampler/pattern/rounding.hpp"

#include <cmath>
#include <limits>

#include "dartfield/error.hpp"
#include "sampler/text.hpp"

namespace dartfield::detail {
namespace {

/// The gap between neighbouring numbers of the type, just under `magnitude`.
template <Coordinate Real>
double step_below(double magnitude) {
    if (magnitude > std::numeric_limits<Real>::max()) return HUGE_VAL;
    auto above = static_cast<Real>(magnitude);
    if (above < magnitude) above = std::nextafter(above, std::numeric_limits<Real>::max());
    return above - std::nextafter(above, Real{0});
}

}  // namespace

double coordinate_error(double magnitude, Boundary boundary, Precision precision) {
    // An open lattice starts at 0 and has no period, so a coordinate is one rounded product.
    const double error = (boundary == Boundary::open ? 1 : 16) * step_below<double>(magnitude);
    return precision == Precision::float32 ? error + step_below<float>(magnitude) : error;
}

double inflation(Rounding rounding, double radius, Boundary boundary, Precision precision) {
    const bool is_float32 = precision == Precision::float32;
    const double bound = rounding.bound;
    // Windows on one pattern must agree, so there the inflation cannot follow the box.
    const double open_share = is_float32 ? 3.5e-4 : 2e-6;
    // Float64 has to stay within the 1.001 of "maximal"; float32 is allowed three steps more.
    const double closed_share = is_float32 ? 1e-2 : 2e-4;
    const double most = radius * (boundary == Boundary::open ? open_share : closed_share);
    if (!(bound <= most)) {
        // A little over, so that the figure is still enough once it has been rounded.
        const double needed = 1.01 * radius * (bound / most);
        refuse_precision(
            "for a radius of " + rough_text(radius) + " at coordinates up to " +
                exact_text(rounding.magnitude) +
                (std::isfinite(needed) ? " (it needs " + rough_text(needed) + " or more)" : ""),
            precision);
    }
    return boundary == Boundary::open ? most : bound;
}

void refuse_precision(const std::string& problem, Precision precision) {
    throw InvalidRequest(precision == Precision::float32
                             ? "float32 is too coarse " + problem + ": use float64"
                             : "float64 is too coarse " + problem +
                                   ": move the box nearer to the origin");
}

void check_scale(double inflated, double radius) {
    if (std::isnormal(inflated / (4 * sites_per_cell))) return;
    throw InvalidRequest("a spacing of " + exact_text(radius) +
                         " is at the edge of what float64 holds: choose other units");
}

void check_period(double period, double radius) {
    if (period >= radius) return;
    throw InvalidRequest("a periodic box of side " + exact_text(period) +
                         " cannot hold a radius of " + exact_text(radius) +
                         ": make each side at least the radius");
}

}  // namespace dartfield::detail
