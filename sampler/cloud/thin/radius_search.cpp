#include "sampler/cloud/thin/radius_search.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>

#include "dartfield/error.hpp"
#include "sampler/cloud/thin/job.hpp"

// The radius that is found is part of the pattern version, so only correctly rounded operations
// are used on it.

namespace dartfield::detail::thinning {
namespace {

/// The search ends within this share of a radius that keeps too few.
constexpr double close_enough = 0.002;
/// Or once the surplus is this share of the points that are kept, or of those dropped.
constexpr double small_surplus = 0.005;
/// After this many tries the count cannot be smooth, and steps only grow or halve.
constexpr int hopeful_tries = 6;
constexpr int roots = 20;

/// Nearly the natural logarithm.
double log_of(double value) {
    for (int root = 0; root < roots; ++root) value = std::sqrt(value);
    return (value - 1) * (1 << roots);
}

/// Its inverse.
double exp_of(double log) {
    double value = 1 + log / (1 << roots);
    for (int root = 0; root < roots; ++root) value *= value;
    return value;
}

class Search {
public:
    Search(std::uint64_t count, std::uint64_t cloud_size)
        : count_(static_cast<double>(count)),
          size_(static_cast<double>(cloud_size)),
          slack_(small_surplus * std::min(count_, size_ - count_)) {}

    [[nodiscard]] double best() const { return enough_; }

    /// The radius to try after `tried` has given a trial, if the search is to go on.
    std::optional<double> next(double tried, const Trial& trial) {
        const auto kept = static_cast<double>(trial.kept);
        (kept >= count_ ? enough_ : too_large_) = trial.radius;
        const Reading now{log_of(trial.radius), odds(kept)};
        // Two of the points are exactly the trial's radius apart.
        const bool is_tight = kept >= count_ && trial.radius < tried * widest_raise;
        // After a long step, a small surplus may only mean that the count stands still.
        const bool is_settling = last_ && std::abs(now.log_radius - last_->log_radius) < 0.3;
        if (is_tight && is_settling && kept + 1 <= count_ + slack_) return std::nullopt;
        if (kept >= count_) is_best_tight_ = is_tight;
        if (enough_ >= max_cloud_length) return std::nullopt;
        if (too_large_ <= enough_ * (1 + 1.01 * close_enough))
            return is_best_tight_ ? std::nullopt : std::optional(enough_);

        const double guess = extrapolate(now);
        // Many points that keep more distance than they were asked to are likely to lie on a
        // lattice, whose count falls just past its spacing.
        is_probing_ =
            !is_probing_ && is_tight && trial.radius > tried * (1 + close_enough + 4 / count_);
        if (is_probing_) return enough_ * (1 + close_enough);
        const bool is_bounded = enough_ > 0 && too_large_ < HUGE_VAL;
        if (tries_++ >= hopeful_tries ? is_bounded : guess <= enough_ || guess >= too_large_)
            return std::sqrt(enough_ * too_large_);
        return guess;
    }

private:
    struct Reading {
        double log_radius;
        double odds;
    };

    /// The logarithm of the odds against a point. Both where few are kept and where few are
    /// dropped, it is linear in that of the radius, with the cloud's own dimension as the slope.
    [[nodiscard]] double odds(double kept) const { return log_of((size_ - kept + 0.5) / kept); }

    double extrapolate(Reading now) {
        const double rise = odds(count_ + (slack_ - 1) / 2) - now.odds;
        const double slope =
            last_ ? (now.odds - last_->odds) / (now.log_radius - last_->log_radius) : 2.5;
        last_ = now;
        // Where the count stands still, steps grow until they span every radius.
        const double length =
            slope > 0 && tries_ < hopeful_tries
                ? std::clamp(std::abs(rise) / slope, close_enough / 4, longest_step_)
                : longest_step_;
        if (length == longest_step_) longest_step_ = std::min(4 * longest_step_, 256.0);
        return exp_of(now.log_radius + (rise > 0 ? length : -length));
    }

    double count_;
    double size_;
    double slack_;
    double enough_ = 0;
    double too_large_ = HUGE_VAL;
    std::optional<Reading> last_;
    double longest_step_ = 2;
    int tries_ = 0;
    bool is_best_tight_ = false;
    bool is_probing_ = false;
};

}  // namespace

double search_radius(std::uint64_t count, std::uint64_t cloud_size, int dimension,
                     Sparseness sparseness, const std::function<Trial(double radius)>& try_radius) {
    Search search(count, cloud_size);
    // In space, between what a volume and a surface would need.
    const double power = dimension == 2 ? 0.5 : 0.4;
    // Thinned points are about this much further apart than as many random ones.
    constexpr double evenness = 1.6;
    const double share = static_cast<double>(sparseness.count) / static_cast<double>(count);
    std::optional<double> radius = evenness * sparseness.distance * exp_of(power * log_of(share));
    while (radius) {
        const double tried = std::clamp(*radius, least_cloud_radius, max_cloud_length);
        const Trial trial = try_radius(tried);
        // One point keeps any radius.
        if (count == 1) return tried;
        if (trial.kept < count && tried == least_cloud_radius) {
            throw InvalidRequest("the count is " + std::to_string(count) +
                                 ", but the cloud has only " + std::to_string(trial.kept) +
                                 (trial.kept == 1 ? " distinct point" : " distinct points") +
                                 ": ask for fewer");
        }
        radius = search.next(tried, trial);
    }
    return search.best();
}

}  // namespace dartfield::detail::thinning
