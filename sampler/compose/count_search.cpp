#include "sampler/compose/count_search.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "dartfield/error.hpp"
#include "sampler/pattern/cube_root.hpp"

// The radius that is found is part of the pattern version, so only correctly rounded operations
// are used on it.

namespace dartfield::detail {
namespace {

/// After this many tries, any number that reaches the count is accepted.
constexpr int choosy_tries = 10;
constexpr int most_tries = 100;

struct Try {
    double radius = 0;
    double total = 0;
};

/// Points go as one over the radius squared or cubed, unless the last two tries differ by more than
/// `noise` and say otherwise, as they do in thin regions and among obstacles.
double next_radius(Try before, Try now, double aim, double noise, int dimension) {
    const auto root = [&](double value) {
        return dimension == 2 ? std::sqrt(value) : cube_root(value);
    };
    if (now.total == 0) return now.radius / 4;
    double next = now.radius * root(now.total / aim);
    if (before.total > 0 && std::abs(now.total - before.total) > noise) {
        const double slope =
            (root(now.total) - root(before.total)) / (1 / now.radius - 1 / before.radius);
        const double inverse = 1 / now.radius + (root(aim) - root(now.total)) / slope;
        if (slope > 0 && inverse > 0) next = 1 / inverse;
    }
    return std::clamp(next, now.radius / 4, now.radius * 16);
}

}  // namespace

void refuse_count(std::uint64_t count, std::string_view remedy) {
    throw InvalidRequest("there is no room for a count of " + std::to_string(count) + ": " +
                         std::string(remedy));
}

CountSearch::CountSearch(std::uint64_t count, Uncertainty uncertainty, Range<double> radii,
                         int dimension)
    : count_(count), radii_(radii), dimension_(dimension) {
    const auto wanted = static_cast<double>(count);
    const double spread = 3 * uncertainty.deviation * std::sqrt(wanted) + uncertainty.bias * wanted;
    aim_ = wanted + spread;
    ample_ = aim_ + 1.5 * spread + 1;
}

double CountSearch::run(double first_radius, double hopeless_radius, std::string_view remedy,
                        const std::function<std::uint64_t(double)>& points_at) const {
    // The largest radius that has given too many, and the least that has given too few.
    double crowded = 0;
    double sparse = HUGE_VAL;
    Try last;
    double radius = first_radius;
    for (int tries = 1; tries <= most_tries; ++tries) {
        radius = std::max(std::min(radius, radii_.end), radii_.begin);
        const auto total = static_cast<double>(points_at(radius));
        if (total >= static_cast<double>(count_)) {
            if (total <= ample_ || tries >= choosy_tries || radius >= radii_.end) return radius;
            crowded = radius;
        } else {
            if (radius == radii_.begin) return radius;
            if (total == 0 && radius < hopeless_radius && radii_.begin == 0) break;
            sparse = radius;
        }

        double next = next_radius(last, {radius, total}, aim_,
                                  0.5 * (aim_ - static_cast<double>(count_)), dimension_);
        if (tries >= choosy_tries) {
            next = crowded > 0 ? crowded : next;
        } else if (next <= crowded || next >= sparse) {
            next = std::sqrt(crowded) * std::sqrt(sparse);
        }
        last = {radius, total};
        radius = next;
    }
    refuse_count(count_, remedy);
}

}  // namespace dartfield::detail
