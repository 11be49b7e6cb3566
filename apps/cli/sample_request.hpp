// Turns the files that `dartfield sample` or `stipple` names into a request for the library.
#pragma once

#include <optional>
#include <vector>

#include "apps/cli/commands.hpp"
#include "apps/cli/space_domain.hpp"
#include "dartfield/io.hpp"
#include "dartfield/request.hpp"

namespace dartfield::cli {

/// The library judges how options combine. This slip is so common that it is caught here, where the
/// remedy can name the flags.
void refuse_radius_with_count(const Options& options);

/// Whether a radius, a count, a class or a spacing map is given.
[[nodiscard]] bool sets_spacing(const SampleCommand& command);

/// A map's size in pixels.
[[nodiscard]] Box2 pixel_box(const Map& map);

/// Owns what the options and the domain show. Whether they go together is for the library to say.
class SampleRequest {
public:
    /// Reads every file, and throws what the readers do. Where no option settles the dimension, a
    /// volume or 3D fixed points make it 3, if `may_be_in_space`.
    SampleRequest(const SampleCommand& command, bool may_be_in_space);
    SampleRequest(const SampleRequest&) = delete;
    SampleRequest& operator=(const SampleRequest&) = delete;
    ~SampleRequest() = default;

    /// None for a mesh that was given no box.
    [[nodiscard]] const std::optional<AnyBox>& box() const { return box_; }
    /// Null in the plane.
    [[nodiscard]] const Domain3* space() const { return space_ ? &space_->get() : nullptr; }
    [[nodiscard]] const Options& options() const { return options_; }

private:
    void read_maps(const SampleCommand& command);
    [[nodiscard]] bool shows_space(const SampleCommand& command, const io::PointCloud& fixed) const;
    void settle_in_plane(const SampleCommand& command, io::PointCloud fixed);
    void settle_in_space(const SampleCommand& command, const io::PointCloud& fixed);

    Options options_;
    std::optional<AnyBox> box_;
    std::optional<SpaceDomain> space_;
    std::vector<Point2<double>> fixed_;
    std::vector<Point3<double>> fixed_3d_;
    io::Polygon polygon_;
    io::Image density_;
    io::Image spacing_;
    io::Image mask_;
};

}  // namespace dartfield::cli
