// Judges anyone's points: are they spaced, is there room left, how densely do they pack? It shares
// no geometry with the sampler, so it can vouch for it. Link `dartfield::analysis`.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <span>

#include "dartfield/request.hpp"

namespace dartfield {

struct CheckOptions {
    /// The least distance that the points should keep. Points exactly this far apart pass.
    double radius = 0;
    Box2 box{};
    /// The box tiles the plane: distances cross the seam, and a point's own copies are neighbours.
    bool periodic = false;
    /// Gaps are not sought within this distance of a wall. The rim of an `open` window, one radius
    /// wide, is covered by points that lie outside it. Must be 0 on a periodic box.
    double rim = 0;
    /// The most CPU threads to use; 0 means one for each core. The report does not depend on it.
    int threads = 0;
    /// Called now and then on the calling thread with the share that is done, from 0 to 1. An
    /// exception that it throws ends the call and reaches the caller.
    std::function<void(double)> progress = nullptr;
};

/// Distances are in the units of the box.
struct CheckReport {
    std::uint64_t count = 0;
    /// Points outside the half-open box. They still crowd their neighbours and still fill gaps; on
    /// a periodic box they are wrapped into it.
    std::uint64_t outside = 0;
    /// Points that have a neighbour closer than the radius.
    std::uint64_t too_close = 0;
    /// The least distance between two points; infinite if no point has a neighbour.
    double min_distance = std::numeric_limits<double>::infinity();
    /// The greatest distance from any place in the box to its nearest point; infinite if there are
    /// no points. It is computed, not probed for, and is right to one part in a billion.
    double largest_gap = std::numeric_limits<double>::infinity();
    /// A place that is `largest_gap` from its nearest point.
    Point2<double> gap_place{};
    /// The area of a disk of diameter `radius` for each point in the box, over that of the box.
    double packing = 0;
};

/// Measures the points, in O(n log n) time and about 22 bytes of working memory a point.
///
/// Throws `InvalidRequest` for a bad option or a coordinate that is not finite or is more than
/// 1e150 radii from the origin, and `std::bad_alloc` if memory runs out.
[[nodiscard]] CheckReport check(std::span<const Point2<double>> points,
                                const CheckOptions& options);

}  // namespace dartfield
