// Judges anyone's points: are they spaced, is there room left, how densely do they pack? It shares
// no geometry with the sampler, so it can vouch for it. Link `dartfield::analysis`.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <span>

#include "dartfield/request.hpp"
#include "dartfield/space.hpp"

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

/// For points in space. All that is viewed is in host memory.
struct CheckOptions3 {
    /// The least distance that the points should keep. Points exactly this far apart pass.
    double radius = 0;
    /// As in `CheckOptions`, and only for a `Box3`.
    bool periodic = false;
    double rim = 0;
    /// They fill gaps, and the points must keep clear of them, but they are not counted or judged.
    std::span<const Point3<double>> fixed{};
    /// A two-sided `Surface` needs one of these two: each point's triangle, or its normal.
    std::span<const std::uint32_t> faces{};
    Cloud normals{};
    /// How far a point may lie from a `Surface`. The default, a hundredth of the radius, allows for
    /// any rounding to float32 that the sampler does.
    std::optional<double> tolerance = std::nullopt;
    /// As in `CheckOptions`.
    int threads = 0;
    std::function<void(double)> progress = nullptr;
};

/// As `CheckReport`, but where noted.
struct CheckReport3 {
    std::uint64_t count = 0;
    /// Points outside the box, outside the solid or within its inset, off the surface, or not in
    /// the cloud.
    std::uint64_t outside = 0;
    std::uint64_t too_close = 0;
    double min_distance = std::numeric_limits<double>::infinity();
    /// Over the box, solid, surface or cloud, in straight lines; 0 if that is empty. It is right to
    /// one part in a billion, or to the rounding of a mesh's coordinates. With an inset it may be
    /// short by 1e-4 of the radius or of itself, and parts thinner than that are overlooked.
    double largest_gap = std::numeric_limits<double>::infinity();
    Point3<double> gap_place{};
    /// Balls of diameter `radius` over the volume, from which an inset takes nothing; on a surface,
    /// disks over the area. It is 0 for a subset, and may be 1% off where a solid's faces cross
    /// each other or its box.
    double packing = 0;
};

/// Measures points in a box, in a solid or on a surface, whose density plays no part. It takes
/// about 40 bytes of working memory a point and 150 a triangle.
///
/// Throws as for the plane, and `InvalidRequest` for a bad mesh or a solid that is not closed.
[[nodiscard]] CheckReport3 check(const Cloud& points, const Domain3& domain,
                                 const CheckOptions3& options);

/// Measures a subset against the cloud that it was taken from. Both are in space, or both in the
/// plane, where z is 0. It is maximal if its largest gap is under the radius.
[[nodiscard]] CheckReport3 check_subset(const Cloud& subset, const Cloud& cloud,
                                        const CheckOptions3& options);

}  // namespace dartfield
