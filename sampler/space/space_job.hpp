// A checked request for a domain in space, and where its result goes.
#pragma once

#include <cstdint>
#include <functional>

#include "dartfield/space.hpp"
#include "sampler/pattern/lattice.hpp"

namespace dartfield::detail::space {

/// As in `Columns`, with the points first. Any but those may be null.
struct Table {
    void* points = nullptr;
    void* radii = nullptr;
    std::uint8_t* classes = nullptr;
    std::uint32_t* faces = nullptr;
    void* uv = nullptr;
    void* normals = nullptr;
    std::uint64_t capacity = 0;
    Precision precision = Precision::float64;
    bool on_device = false;
};

/// Room for this many points. The caller's own memory may have less.
using ProvideTable = std::function<Table(std::uint64_t points)>;

/// The most points in one call. All are held at once, in lists that are numbered in 32 bits.
inline constexpr double max_space_points = 3e8;

class SpaceJob {
public:
    /// Throws `InvalidRequest` for whatever is wrong that shows without reading a mesh or a map.
    /// The domain and the options must outlive the job.
    SpaceJob(const Domain3& domain, const Options& options, Precision precision);

    [[nodiscard]] const Domain3& domain() const { return domain_; }
    [[nodiscard]] const Options& options() const { return options_; }
    [[nodiscard]] Precision precision() const { return precision_; }
    /// Null for a box.
    [[nodiscard]] const Mesh* mesh() const;
    [[nodiscard]] bool has_density() const;
    [[nodiscard]] bool has_device_mesh() const;

    /// Throws `InvalidRequest` if about this many points are too many to hold, `on_device` or not.
    void check_size(double points, bool on_device) const;

    /// In the points of a plane that take as long, to a factor of a few. All must be on the host.
    [[nodiscard]] double rough_work() const;
    /// A number of points that no seed exceeds.
    [[nodiscard]] std::uint64_t most_points() const;

private:
    const Domain3& domain_;
    const Options& options_;
    Precision precision_;
};

/// The mean count of a box, over seeds.
[[nodiscard]] double expected_count(const Box3& box, Boundary boundary, double radius);

// Points for each cubed or squared radius. The radius for a count follows from these, so they are
// part of the pattern version.
inline constexpr double points_per_volume = 0.7335;
inline constexpr double points_per_area = 0.6965;
/// What a wall adds to a volume's.
inline constexpr double points_per_wall = 0.238;

}  // namespace dartfield::detail::space
