// Turns the files that `dartfield sample` or `stipple` names into a request for the library.
#pragma once

#include <vector>

#include "apps/cli/commands.hpp"
#include "dartfield/io.hpp"
#include "dartfield/request.hpp"

namespace dartfield::cli {

/// The library judges how options combine. This slip is so common that it is caught here, where the
/// remedy can name the flags.
void refuse_radius_with_count(const Options& options);

/// A map's size in pixels.
[[nodiscard]] Box2 pixel_box(const Map& map);

/// Owns what the options show. Whether they go together is for the library to say.
class SampleRequest {
public:
    /// Reads every file, and throws what the readers do.
    explicit SampleRequest(const SampleCommand& command);
    SampleRequest(const SampleRequest&) = delete;
    SampleRequest& operator=(const SampleRequest&) = delete;
    ~SampleRequest() = default;

    [[nodiscard]] const Box2& box() const { return box_; }
    [[nodiscard]] const Options& options() const { return options_; }

private:
    Options options_;
    Box2 box_;
    std::vector<Point2<double>> fixed_;
    io::Polygon polygon_;
    io::Image density_;
    io::Image spacing_;
    io::Image mask_;
};

}  // namespace dartfield::cli
