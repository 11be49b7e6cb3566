// What to sample: a domain and its options.
#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <stop_token>
#include <string_view>
#include <vector>

#include "dartfield/map.hpp"

/// What `cudaStream_t` and `CUstream` point to.
struct CUstream_st;  // NOLINT(readability-identifier-naming): CUDA's name for it.

namespace dartfield {

/// The types that coordinates are delivered in. The promises hold for the numbers as delivered, so
/// the type is part of the request: `float` does not give the `double` points, rounded.
template <typename Real>
concept Coordinate = std::same_as<Real, float> || std::same_as<Real, double>;

template <Coordinate Real>
using Point2 = std::array<Real, 2>;
template <Coordinate Real>
using Point3 = std::array<Real, 3>;

/// A half-open rectangle: `low <= point < high` on both axes. The default is the unit square.
struct Box2 {
    Point2<double> low{0, 0};
    Point2<double> high{1, 1};
};

/// The same in space. The default is the unit cube.
struct Box3 {
    Point3<double> low{0, 0, 0};
    Point3<double> high{1, 1, 1};
};

enum class Boundary : std::uint8_t {
    hard,      ///< Darts fall only inside the box, so its rim is a little denser.
    periodic,  ///< The box tiles the plane without a seam.
    open,      ///< A window on the one endless pattern that the radius and the seed define.
};

/// Where the work is done. Every backend gives the same bytes.
enum class Backend : std::uint8_t {
    automatic,  ///< Whichever is expected to finish first, start-up included.
    cuda,
    cpu,
    raster,  ///< An OpenGL rasterizer marks what is covered. See `gl::make_sampler`.
};

/// One closed outline of a polygon, in either winding. Its last vertex may repeat its first.
struct Ring {
    std::span<const Point2<double>> vertices;
    bool is_hole = false;
};

/// Points of one size.
struct Class {
    /// The least distance between two of them.
    double radius = 0;
    /// This many, spread as widely as they can be, or fewer if no more fit. The default fills what
    /// room is left.
    std::optional<std::uint64_t> count = std::nullopt;
};

inline constexpr int max_classes = 256;

/// Set `radius`, `count` or `classes`; a spacing map needs none of them. The rest combine freely,
/// but that `density` excludes `spacing`, and `open` takes no map and no classes.
///
/// In space there are no classes, polygons or spacing maps, and a map's layers are its slices from
/// the lowest z up. A solid and a surface have a hard boundary, and a surface takes no map.
///
/// Rings, fixed points and maps are views: what they show must last until the call returns.
struct Options {
    /// The least distance between two points, in the units of the box. With a density map it is the
    /// distance at density 1, and a spacing map is multiplied by it.
    std::optional<double> radius = std::nullopt;
    /// Exactly this many points, at a radius that is chosen for them. The set is not maximal.
    std::optional<std::uint64_t> count = std::nullopt;
    /// Placed one after another, each clear of those before it. Points come class by class.
    std::vector<Class> classes{};
    /// The least distance between classes i and j, at `i * classes.size() + j`. It must be
    /// symmetric, with the radii on its diagonal. By default it is the mean of the two radii.
    std::vector<double> class_distances{};
    Boundary boundary = Boundary::hard;
    /// Points fall only strictly inside the box, where more parts than holes wind around them. So
    /// parts that overlap are joined, as are holes, and a bow tie has both its lobes.
    std::span<const Ring> polygon{};
    /// Points fall only on texels that are not 0.
    std::optional<Map> mask = std::nullopt;
    /// From 0 to 1: the points per area, as a share of what `radius` alone would give.
    std::optional<Map> density = std::nullopt;
    /// The radius at each place, above 0; infinity means no points. Two points keep the mean of
    /// their radii apart.
    std::optional<Map> spacing = std::nullopt;
    /// Points that are there already, in host memory. New ones keep clear of them, and they are not
    /// returned. They may crowd each other, and lie outside the box.
    std::span<const Point2<double>> fixed{};
    /// The same for a domain in space.
    std::span<const Point3<double>> fixed_3d{};
    /// Orders the points, within each class, so that every prefix is well spread.
    bool progressive = false;
    std::uint64_t seed = 0;
    Backend backend = Backend::automatic;
    /// The CUDA device to use; naming one makes `automatic` mean `cuda`. The default is the calling
    /// thread's current device, or the device of the caller's GL context.
    std::optional<int> device = std::nullopt;
    /// A call that waits starts after the work that is queued in this CUDA stream, such as a kernel
    /// that writes a map. Naming one makes `automatic` mean `cuda`, as does a map on the device.
    CUstream_st* stream = nullptr;
    /// The most CPU threads to use; 0 means one for each core.
    int threads = 0;
    /// Called now and then on the calling thread with the share that is done, from 0 to 1. An
    /// exception that it throws ends the call and reaches the caller.
    std::function<void(double)> progress = nullptr;
    /// Ends the call with `Cancelled` once a stop is requested.
    std::stop_token stop = std::stop_token();
};

/// The word that the command line uses: "hard", "periodic" or "open".
[[nodiscard]] std::string_view name(Boundary boundary);
/// The word that the command line uses: "auto", "cuda", "cpu" or "raster".
[[nodiscard]] std::string_view name(Backend backend);

/// Throws `InvalidRequest` unless the box is finite and has an area.
void validate(const Box2& box);
/// The same in space. It is a template so that braces alone still mean a `Box2`.
template <std::same_as<Box3> Box>
void validate(const Box& box);

/// The smallest box that holds the rings. Throws `InvalidRequest` if a vertex is not finite, or the
/// box would have no area.
[[nodiscard]] Box2 bounds(std::span<const Ring> polygon);

}  // namespace dartfield
