// Refuses the options that a domain has no use for, and picks its check.
#include "dartfield/check.hpp"

#include <variant>

#include "analysis/checks.hpp"
#include "analysis/units.hpp"
#include "dartfield/error.hpp"

namespace dartfield {
namespace {

void refuse_box_options(const CheckOptions3& options) {
    if (options.periodic || options.rim != 0) {
        throw InvalidRequest("only a box can be periodic or have a rim: leave those out");
    }
}

void refuse_surface_options(const CheckOptions3& options) {
    if (!options.faces.empty() || options.normals.count > 0 || options.tolerance) {
        throw InvalidRequest("only a surface takes faces, normals or a tolerance: leave those out");
    }
}

}  // namespace

CheckReport check(std::span<const Point2<double>> points, const CheckOptions& options) {
    return analysis::check_in(options.box, points, options);
}

CheckReport3 check(const Cloud& points, const Domain3& domain, const CheckOptions3& options) {
    analysis::validate(points, 3, "the list of points");
    if (!std::holds_alternative<Box3>(domain)) refuse_box_options(options);
    if (!std::holds_alternative<Surface>(domain)) refuse_surface_options(options);
    return std::visit([&](const auto& kind) { return analysis::check_in(kind, points, options); },
                      domain);
}

CheckReport3 check_subset(const Cloud& subset, const Cloud& cloud, const CheckOptions3& options) {
    analysis::validate(cloud, cloud.dimension == 2 ? 2 : 3, "the cloud");
    analysis::validate(subset, cloud.dimension, "the subset");
    refuse_box_options(options);
    refuse_surface_options(options);
    return analysis::check_in(cloud, subset, options);
}

}  // namespace dartfield
