#include "sampler/exact_count.hpp"

#include <algorithm>
#include <span>
#include <vector>

#include "dartfield/error.hpp"
#include "sampler/estimate.hpp"
#include "sampler/fill.hpp"
#include "sampler/text.hpp"

namespace dartfield::detail {
namespace {

/// Points that are dropped are held in memory first.
constexpr double max_dropped = 1e6;

/// Enough extra points that about one seed in a thousand falls short.
double surplus(double count) {
    return 3 * count_deviation(count);
}

double radius_for(const LatticeRequest& request, double mean) {
    const Box2& box = request.box;
    const double radius = radius_for_count(box, request.boundary, mean);
    const double period = std::min(box.high[0] - box.low[0], box.high[1] - box.low[1]);
    const double most = request.boundary == Boundary::periodic ? period : radius;
    // In float32 the allowance for rounding would cost more points than the surplus. It comes off
    // before the cap, so that a retry after too few points always gets a smaller radius.
    return std::min(radius - make_lattice(request, std::min(radius, most)).inflation, most);
}

double expected_at(const LatticeRequest& request, double radius) {
    return expected_count(request.box, request.boundary,
                          radius + make_lattice(request, radius).inflation);
}

}  // namespace

int choose_late_round(double count, double expected) {
    // About 0.6 / 2^k of all points arrive in round k or later.
    const double wanted_share = (expected - count + 3 * surplus(count) + 8) / expected;
    int round = 0;
    while (round < site_bits - 2 && 0.6 / (2 << round) >= wanted_share) ++round;
    return round;
}

void append_points(Engine& engine, const Lattice& lattice, std::span<const LatePoint> late,
                   const Destination& destination) {
    with_real(destination.precision, [&]<Coordinate Real>(Real) {
        std::vector<Point2<Real>> points(late.size());
        std::ranges::transform(late, points.begin(), [&](const LatePoint& point) {
            return lattice.point<Real>({point.x, point.y});
        });
        engine.copy(std::as_bytes(std::span(points)), destination);
    });
}

void check_surplus(double expected, double wanted) {
    if (expected - wanted <= max_dropped) return;
    throw InvalidRequest("a periodic box this thin gets " + rough_text(expected) +
                         " points at the largest radius that it holds: ask for more, or widen it");
}

std::size_t put_in_order(std::vector<LatePoint>& late) {
    std::sort(late.begin(), late.end());
    // Two darts with the same rank in one cell are the same point, which both may report.
    late.erase(std::unique(late.begin(), late.end()), late.end());
    return late.size();
}

double first_radius(const LatticeRequest& request, std::uint64_t count) try {
    const auto wanted = static_cast<double>(count);
    const double aim = wanted + surplus(wanted);
    const double radius = radius_for(request, aim);
    check_surplus(expected_at(request, radius), aim);
    return radius;
} catch (const InvalidRequest& error) {
    throw InvalidRequest("for a count of " + std::to_string(count) + ", " + error.what());
}

double fill_exact_count(Engine& engine, const LatticeRequest& request, std::uint64_t count,
                        const Destination& destination,
                        const std::function<void(double)>& checkpoint) {
    const auto wanted = static_cast<double>(count);
    const double aim = wanted + surplus(wanted);
    double radius = first_radius(request, count);
    FillOptions options{.late_round = choose_late_round(wanted, expected_at(request, radius)),
                        .checkpoint = checkpoint};
    for (;;) {
        const Lattice lattice = make_lattice(request, radius);
        Filled filled = fill(engine, lattice, destination.first(count), options);
        const std::uint64_t total = filled.count + put_in_order(filled.late);
        if (filled.count <= count && count <= total) {
            append_points(engine, lattice, std::span(filled.late).first(count - filled.count),
                          destination.after(filled.count));
            return radius;
        }
        // An unlucky seed, or a shape that the estimate fits badly: correct it by what was seen.
        const double seen = std::max(static_cast<double>(total), 1.0);
        const double better = radius_for(request, expected_at(request, radius) * aim / seen);
        if (filled.count > count) {
            // This cannot recur for ever, since from round 0 every point is late.
            options.late_round = std::min(options.late_round - 1,
                                          choose_late_round(wanted, better == radius ? seen : aim));
        }
        radius = better;
    }
}

}  // namespace dartfield::detail
