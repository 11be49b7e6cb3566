#include "dartfield/check.hpp"

#include "c/domain.hpp"
#include "c/status.hpp"

using namespace dartfield;
using namespace dartfield::c;

namespace {

CheckOptions to_options(const dartfield_check_options& given, const Box2& box) {
    refuse_unused("a check in a 2D box", {{"fixed", given.fixed_count != 0},
                                          {"faces", given.faces != nullptr},
                                          {"normals", given.normals != nullptr},
                                          {"tolerance", given.tolerance != nullptr}});
    return {.radius = given.radius,
            .box = box,
            .periodic = given.periodic,
            .rim = given.rim,
            .threads = given.threads,
            .progress = to_progress(given.progress)};
}

CheckOptions3 to_options_3d(const dartfield_check_options& given, std::size_t count) {
    return {.radius = given.radius,
            .periodic = given.periodic,
            .rim = given.rim,
            .fixed = required_points<3>(given.fixed, given.fixed_count, "fixed"),
            .faces = optional_column<std::uint32_t>(given.faces, count),
            .normals = cloud_of(optional_column<Point3<double>>(given.normals, count)),
            .tolerance = given.tolerance ? std::optional(*given.tolerance) : std::nullopt,
            .threads = given.threads,
            .progress = to_progress(given.progress)};
}

template <typename Report>
dartfield_check_report to_report(const Report& found) {
    dartfield_check_report report{.count = found.count,
                                  .outside = found.outside,
                                  .too_close = found.too_close,
                                  .min_distance = found.min_distance,
                                  .largest_gap = found.largest_gap,
                                  .gap_place = {},
                                  .packing = found.packing,
                                  .reserved = {}};
    std::ranges::copy(found.gap_place, report.gap_place);
    return report;
}

}  // namespace

dartfield_status dartfield_check(const double* points, size_t count, const dartfield_domain* domain,
                                 const dartfield_check_options* options,
                                 dartfield_check_report* report) {
    return guarded([&] {
        dartfield_check_report& result = required(report, "report");
        const dartfield_check_options& given = required_struct(options, "options");
        if (is_in_space(domain)) {
            result = to_report(check(cloud_of(required_points<3>(points, count, "points")),
                                     to_domain_3d(domain), to_options_3d(given, count)));
        } else {
            result = to_report(
                check(required_points(points, count, "points"), to_options(given, to_box(domain))));
        }
    });
}

dartfield_status dartfield_check_subset(const dartfield_cloud_span* subset,
                                        const dartfield_cloud_span* cloud,
                                        const dartfield_check_options* options,
                                        dartfield_check_report* report) {
    return guarded([&] {
        dartfield_check_report& result = required(report, "report");
        const Cloud kept = to_cloud(subset, "subset");
        result =
            to_report(check_subset(kept, to_cloud(cloud, "cloud"),
                                   to_options_3d(required_struct(options, "options"), kept.count)));
    });
}
