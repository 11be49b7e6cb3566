#include "apps/cli/analysis_figures.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "apps/cli/boxes.hpp"

namespace dartfield::cli {

Json analysis_json(const Analysis& analysis, bool with_spectrum) {
    const auto curve = [](const char* x_name, const char* y_name, const Curve& values) {
        return Json{{x_name, values.x}, {y_name, values.y}};
    };
    const auto& [size, step, power] = analysis.spectrum;
    Json spectrum{{"size", size}, {"step", step}};
    for (auto row = power.begin(); with_spectrum && row != power.end(); row += size) {
        spectrum["power"].push_back(std::vector<double>(row, row + size));
    }
    return {{"count", analysis.count},
            {"sets", analysis.sets},
            {"box", corners_of(analysis.box)},
            {"periodic", analysis.periodic},
            {"outside", analysis.outside},
            {"spacing", analysis.spacing},
            {"min_distance", analysis.min_distance},
            {"mean_distance", analysis.mean_distance},
            {"relative_radius", analysis.relative_radius},
            {"packing", analysis.packing},
            {"largest_gap", analysis.largest_gap},
            {"gap_place", analysis.gap_place},
            {"gap_set", analysis.gap_set},
            {"anisotropy_floor", analysis.anisotropy_floor},
            {"radial_mean", curve("frequency", "power", analysis.radial_mean)},
            {"anisotropy", curve("frequency", "decibels", analysis.anisotropy)},
            {"pair_correlation", curve("distance", "value", analysis.pair_correlation)},
            {"nearest_distances", curve("distance", "share", analysis.nearest_distances)},
            {"spectrum", std::move(spectrum)}};
}

std::string analysis_text(const Analysis& analysis) {
    std::string lines;
    const auto line = [&](std::string_view label, std::string_view value) {
        lines += labelled_line(label, value);
    };
    const auto length = [&](double value) {
        return fmt::format("{:.9g} ({:.4g} spacings)", value, value / analysis.spacing);
    };
    const bool has_many = analysis.sets > 1;
    line("points", count_text(analysis.count));
    if (has_many) line("sets", count_text(analysis.sets));
    line("box", fmt::format("{}", fmt::join(corners_of(analysis.box), " ")));
    line("outside", count_text(analysis.outside));
    line("spacing", fmt::format("{:.9g}", analysis.spacing));
    line("least distance", length(analysis.min_distance));
    line("mean distance", length(analysis.mean_distance));
    line("largest gap",
         fmt::format("{} at {:.12g}{}", length(analysis.largest_gap),
                     fmt::join(analysis.gap_place, " "),
                     has_many ? fmt::format(" in set {}", analysis.gap_set + 1) : ""));
    line("relative radius", fmt::format("{:.6g}", analysis.relative_radius));
    line("packing", fmt::format("{:.6g}", analysis.packing));
    return lines;
}

}  // namespace dartfield::cli
