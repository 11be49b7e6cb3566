// What to sample: a domain and its options.
#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <functional>
#include <optional>
#include <stop_token>
#include <string_view>

namespace dartfield {

/// The types that coordinates are delivered in. The promises hold for the numbers as delivered, so
/// the type is part of the request: `float` does not give the `double` points, rounded.
template <typename Real>
concept Coordinate = std::same_as<Real, float> || std::same_as<Real, double>;

template <Coordinate Real>
using Point2 = std::array<Real, 2>;

/// A half-open rectangle: `low <= point < high` on both axes. The default is the unit square.
struct Box2 {
    Point2<double> low{0, 0};
    Point2<double> high{1, 1};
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

/// Set either `radius` or `count`.
struct Options {
    /// The least distance between two points, in the units of the box.
    std::optional<double> radius = std::nullopt;
    /// Exactly this many points, at a radius that is chosen for them. The set is not maximal.
    std::optional<std::uint64_t> count = std::nullopt;
    Boundary boundary = Boundary::hard;
    std::uint64_t seed = 0;
    Backend backend = Backend::automatic;
    /// The CUDA device to use; naming one makes `automatic` mean `cuda`. The default is the calling
    /// thread's current device, or the device of the caller's GL context.
    std::optional<int> device = std::nullopt;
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

}  // namespace dartfield
