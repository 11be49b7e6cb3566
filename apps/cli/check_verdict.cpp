#include "apps/cli/check_verdict.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cmath>

namespace dartfield::cli {

Json Verdict::json() const {
    Json figures{{"count", count}, {"radius", radius}};
    if (box) figures["box"] = corners_of(*box);
    if (triangles > 0) figures["triangles"] = triangles;
    figures.update({{"outside", outside},
                    {"too_close", too_close},
                    {"min_distance", min_distance},
                    {"largest_gap", largest_gap},
                    {"gap_place", gap_place},
                    {"packing", packing},
                    {"spaced", is_spaced()}});
    if (cloud_count) figures.update({{"input_count", *cloud_count}, {"covered", covers_cloud()}});
    return figures;
}

std::string Verdict::text() const {
    const auto length = [&](double value) {
        return std::isfinite(value) ? fmt::format("{:.9g} ({:.7g} r)", value, value / radius)
                                    : "none";
    };
    std::string lines;
    const auto line = [&](std::string_view label, std::string_view value) {
        lines += labelled_line(label, value);
    };
    line("points", count_text(count));
    if (box) line("box", fmt::format("{}", fmt::join(corners_of(*box), " ")));
    if (triangles > 0) line("triangles", count_text(triangles));
    line(outside_label, count_text(outside));
    line("least distance", length(min_distance));
    line("largest gap",
         fmt::format("{} at {:.12g}", length(largest_gap), fmt::join(gap_place, " ")));
    if (cloud_count) {
        line("covered",
             covers_cloud()
                 ? fmt::format("yes: all {} points of the cloud", count_text(*cloud_count))
                 : fmt::format("no: a point of the cloud has none within {}", radius));
    } else {
        line("packing", std::isfinite(packing) ? fmt::format("{:.6g}", packing) : "none");
    }
    line("spaced", is_spaced() ? "yes"
                               : fmt::format("no: {} of the points have a neighbour closer than {}",
                                             count_text(too_close), radius));
    return lines;
}

}  // namespace dartfield::cli
