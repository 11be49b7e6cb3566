// Finds about the largest radius at which a cloud keeps a count of points. No formula helps: the
// cloud may fill a volume or lie on a surface, and on a lattice the count jumps.
#pragma once

#include <cstdint>
#include <functional>

namespace dartfield::detail::thinning {

/// The most that a trial raises its radius by, as a factor.
inline constexpr double widest_raise = 1.25;

/// Of so many points drawn from a cloud, half have another within the distance.
struct Sparseness {
    std::uint64_t count;
    double distance;
};

struct Trial {
    /// The radius that was tried, or a larger one that keeps the very same points.
    double radius;
    std::uint64_t kept;
};

/// Calls `try_radius` a few times, and returns the radius of the last trial that kept `count` or
/// more. Throws `InvalidRequest` if too few of the cloud's points are distinct.
double search_radius(std::uint64_t count, std::uint64_t cloud_size, int dimension,
                     Sparseness sparseness, const std::function<Trial(double radius)>& try_radius);

}  // namespace dartfield::detail::thinning
