// The files of a request, which are read once and then serve every setting of the controls.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "apps/cli/sample_request.hpp"
#include "apps/view/request.hpp"

namespace dartfield::view {

/// What to sample or to thin, and how. Its views last while the inputs and the request do.
struct Task {
    std::variant<Box2, Domain3, Cloud> domain;
    Options options;

    [[nodiscard]] const Box2* plane_box() const { return std::get_if<Box2>(&domain); }
    /// Null unless it is one of this kind.
    template <typename Kind>
    [[nodiscard]] const Kind* in_space() const {
        return std::get_if<Kind>(std::get_if<Domain3>(&domain));
    }
    [[nodiscard]] const Mesh* mesh() const;
    [[nodiscard]] bool has_density() const;
};

class Inputs {
public:
    /// Throws what the readers do.
    explicit Inputs(const Request& request);

    [[nodiscard]] Task task(const Request& request) const;

    /// With no depth in the plane.
    [[nodiscard]] const Box3& bounds() const { return bounds_; }
    [[nodiscard]] bool is_in_space() const { return is_in_space_; }
    /// Null unless there is a cloud.
    [[nodiscard]] const io::PointTable* table() const { return table_ ? &*table_ : nullptr; }
    /// What is drawn behind the points: some of the cloud, or the fixed points.
    [[nodiscard]] std::span<const Point3<double>> others() const { return others_; }
    /// Null unless there is such a map in the plane.
    [[nodiscard]] const std::shared_ptr<const Painting>& density() const { return density_; }
    [[nodiscard]] const std::shared_ptr<const Painting>& mask() const { return mask_; }

private:
    void read_cloud(const Request& request);

    std::optional<cli::SampleRequest> files_;
    std::optional<io::PointTable> table_;
    Box3 bounds_;
    bool is_in_space_ = false;
    std::vector<Point3<double>> others_;
    std::shared_ptr<const Painting> density_;
    std::shared_ptr<const Painting> mask_;
};

/// With a z of 0 in the plane.
[[nodiscard]] Point3<double> point_at(const Cloud& cloud, std::size_t index);

}  // namespace dartfield::view
