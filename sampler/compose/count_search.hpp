// Finds a radius that gives slightly more points than a count, where no formula can: in a region,
// among obstacles, or under a map.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "sampler/pattern/lattice.hpp"

namespace dartfield::detail {

/// How far a count may stray from its estimate.
struct Uncertainty {
    /// Over seeds, as a multiple of the count's square root.
    double deviation;
    /// Of the estimate itself, as a share.
    double bias;
};

class CountSearch {
public:
    /// At the least radius, too few points will do. It is 0 if they will not. The points fill an
    /// area or a volume, as `dimension` says.
    CountSearch(std::uint64_t count, Uncertainty uncertainty, Range<double> radii,
                int dimension = 2);

    /// The mean to try for, and the most that is accepted without another try.
    [[nodiscard]] double aim() const { return aim_; }
    [[nodiscard]] double ample() const { return ample_; }

    /// Calls `points_at(radius)` until it gives a number that will do, and returns that last
    /// radius. Throws as `refuse_count` if there is none even under `hopeless_radius`.
    double run(double first_radius, double hopeless_radius, std::string_view remedy,
               const std::function<std::uint64_t(double)>& points_at) const;

private:
    std::uint64_t count_;
    double aim_;
    double ample_;
    Range<double> radii_;
    int dimension_;
};

inline constexpr std::string_view no_area_remedy =
    "check that the box, the polygon and the maps leave some area";

[[noreturn]] void refuse_count(std::uint64_t count, std::string_view remedy);

}  // namespace dartfield::detail
