// Dartfield: exact maximal Poisson-disk sampling on the GPU and the CPU.
//
// The points are those that throwing darts one at a time would give, until no more fit. They are
// spaced, maximal, unbiased and repeatable; docs/method.md says what each word promises.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "dartfield/device.hpp"
#include "dartfield/error.hpp"
#include "dartfield/points.hpp"
#include "dartfield/request.hpp"
#include "dartfield/space.hpp"

namespace dartfield {

/// A request and a seed give the same bytes for as long as this number stays the same.
inline constexpr int pattern_version = 1;

namespace detail {
class Engine;
/// Starts the raster backend for a CUDA device, or for any.
using RasterFactory = std::function<std::unique_ptr<Engine>(std::optional<int> device)>;
std::uint64_t count_bound(const Domain3& domain, const Options& options);
}  // namespace detail

/// Keeps its working memory and its CUDA stream between calls, so that later calls start at once.
///
/// Every call but `sample_async` returns when its points are complete. It may throw
/// `InvalidRequest`, `BackendUnavailable`, `OutOfMemory` or
/// `Cancelled`; the sampler is as good as new after each. One sampler serves one thread at a time,
/// and separate samplers share nothing.
class Sampler {
public:
    Sampler();
    /// For `gl::make_sampler`, since this library links no GL.
    explicit Sampler(detail::RasterFactory make_raster);
    Sampler(Sampler&& other) noexcept;
    Sampler& operator=(Sampler&& other) noexcept;
    Sampler(const Sampler&) = delete;
    Sampler& operator=(const Sampler&) = delete;
    ~Sampler();

    /// Fills the box with points, in new host memory.
    template <Coordinate Real = double>
    [[nodiscard]] Points<Real> sample(const Box2& box, const Options& options);

    /// Writes the points at the front of the caller's host memory. If they do not fit it throws
    /// `InvalidRequest` and writes nothing past the end; `count_bound` points always fit.
    template <Coordinate Real>
    Summary sample_into(const Box2& box, const Options& options, std::span<Point2<Real>> out,
                        Columns<Real> columns = {});

    /// The same into device memory, with the `cuda` or the `raster` backend.
    template <Coordinate Real>
    Summary sample_into(const Box2& box, const Options& options, DeviceSpan<Real> out,
                        Columns<Real> columns = {});

    /// Queues the work on the caller's stream, and returns at once. It takes a plain box and a
    /// radius, uses the `cuda` backend, reports no progress, and cannot stop once queued.
    ///
    /// After one such call with the same box, radius and boundary it neither allocates nor waits,
    /// and can be captured in a CUDA graph. The sampler must outlive the graph, and do nothing else
    /// while the graph runs. Other calls take their turns by themselves, whatever their streams.
    template <Coordinate Real>
    void sample_async(const Box2& box, const Options& options, DeviceSpan<Real> out,
                      const StreamCall& call);

    /// Fills a box, a solid or a surface in space, on `cuda` or `cpu`.
    template <Coordinate Real = double, InSpace Domain>
    [[nodiscard]] Points<Real, 3> sample(const Domain& domain, const Options& options) {
        return sample_space<Real>(domain, options);
    }

    /// The same into the caller's host memory, or device memory, as for a `Box2`.
    template <Coordinate Real, InSpace Domain>
    Summary sample_into(const Domain& domain, const Options& options, std::span<Point3<Real>> out,
                        Columns<Real> columns = {}) {
        return sample_space_into<Real>(domain, options, out, Memory::host, columns);
    }
    template <Coordinate Real, InSpace Domain>
    Summary sample_into(const Domain& domain, const Options& options, DeviceSpan<Real, 3> out,
                        Columns<Real> columns = {}) {
        return sample_space_into<Real>(domain, options, {out.data, out.capacity}, Memory::device,
                                       columns);
    }

    /// Keeps a subset of a cloud in which no two points are closer than the radius, and drops only
    /// points that are closer than that to a kept one. Of the options that shape a pattern it takes
    /// `radius` or `count`, `seed` and `progressive`.
    [[nodiscard]] Thinned thin(const Cloud& cloud, const Options& options);

    /// Writes the indices at the front of the caller's memory. If they do not fit it throws
    /// `InvalidRequest`; as many as the cloud has points always do.
    Summary thin_into(const Cloud& cloud, const Options& options, IndexSpan out);

private:
    template <Coordinate Real>
    Points<Real, 3> sample_space(const Domain3& domain, const Options& options);
    template <Coordinate Real>
    Summary sample_space_into(const Domain3& domain, const Options& options,
                              std::span<Point3<Real>> out, Memory memory, Columns<Real> columns);

    class State;
    std::unique_ptr<State> state_;
};

/// Fills the box with points, as a new `Sampler` would.
template <Coordinate Real = double>
[[nodiscard]] Points<Real> sample(const Box2& box, const Options& options) {
    return Sampler().sample<Real>(box, options);
}

template <Coordinate Real = double, InSpace Domain>
[[nodiscard]] Points<Real, 3> sample(const Domain& domain, const Options& options) {
    return Sampler().sample<Real>(domain, options);
}

[[nodiscard]] inline Thinned thin(const Cloud& cloud, const Options& options) {
    return Sampler().thin(cloud, options);
}

/// A number of points that no seed exceeds: the count asked for, or that of the densest packing,
/// which is about 1.66 times what to expect. Throws `InvalidRequest` for a bad request.
[[nodiscard]] std::uint64_t count_bound(const Box2& box, const Options& options);
/// The same in space, where it is about twice what to expect, and more for a mesh. The mesh must be
/// in host memory.
template <InSpace Domain>
[[nodiscard]] std::uint64_t count_bound(const Domain& domain, const Options& options) {
    return detail::count_bound(domain, options);
}

struct BackendStatus {
    Backend backend = Backend::cpu;
    bool available = false;
    /// The hardware that it would use, or why it cannot run.
    std::string detail;
};

/// Tries `cuda` and `cpu`. Where there is a GPU this starts CUDA, which takes a moment.
[[nodiscard]] std::vector<BackendStatus> backends();

/// The release, as "major.minor.patch".
[[nodiscard]] std::string_view version();

}  // namespace dartfield
