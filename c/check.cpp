#include "dartfield/check.hpp"

#include "c/status.hpp"

using namespace dartfield;
using namespace dartfield::c;

dartfield_status dartfield_check(const double* points, size_t count, const dartfield_domain* domain,
                                 const dartfield_check_options* options,
                                 dartfield_check_report* report) {
    return guarded([&] {
        dartfield_check_report& result = required(report, "report");
        const dartfield_check_options& given = required_struct(options, "options");
        const CheckReport found = check(required_points(points, count, "points"),
                                        {.radius = given.radius,
                                         .box = to_box(domain),
                                         .periodic = given.periodic,
                                         .rim = given.rim,
                                         .threads = given.threads,
                                         .progress = to_progress(given.progress)});
        result = {.count = found.count,
                  .outside = found.outside,
                  .too_close = found.too_close,
                  .min_distance = found.min_distance,
                  .largest_gap = found.largest_gap,
                  .gap_place = {found.gap_place[0], found.gap_place[1], 0},
                  .packing = found.packing,
                  .reserved = {}};
    });
}
