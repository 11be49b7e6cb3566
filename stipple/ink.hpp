// How much ink each place of a picture asks for.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "dartfield/stipple.hpp"
#include "sampler/maps/texels.hpp"
#include "sampler/region/bin_edges.hpp"
#include "stipple/team.hpp"

namespace dartfield::detail {

/// From 0 to 1, and 0 outside the box, the mask and the polygon. It is exact at a point, and is
/// summed over probes: the picture's pixels, cut up if an outline or another map is finer.
class Ink {
public:
    /// Throws `InvalidRequest` for a map or a polygon that cannot be read. The team must outlive
    /// it.
    Ink(Team& team, const Map& picture, const Box2& box, const Stippling& stippling,
        const Options& options);

    [[nodiscard]] const Box2& box() const { return box_; }
    [[nodiscard]] const Stretch& probes() const { return probes_; }

    [[nodiscard]] bool is_at(Point2<double> point) const;
    /// The ink at the centre of each probe of a row.
    void read_row(int row, std::span<float> out) const;

private:
    [[nodiscard]] float of(double luminance) const;
    /// The share that the alpha, the mask and the polygon let through.
    [[nodiscard]] float opacity(Point2<double> point) const;

    Box2 box_;
    Texels picture_;
    std::optional<Texels> alpha_;
    std::optional<Texels> mask_;
    std::optional<OutlineStorage> outline_;
    Stretch probes_{};
    /// The ink of each 16-bit luminance.
    std::vector<float> levels_;
};

/// The coordinate that is so many texels from the low side.
inline double coordinate_of(const Stretch& grid, int axis, double texels) {
    return grid.low[axis] + texels / grid.scale[axis];
}

}  // namespace dartfield::detail
