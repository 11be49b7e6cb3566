// The page of a report: a heading, a row of figures, and two rows of panels.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

#include "io/count_text.hpp"
#include "io/write/formats.hpp"
#include "io/write/png_encoder.hpp"
#include "io/write/report/chart.hpp"
#include "io/write/report/panels.hpp"

namespace dartfield::io {
namespace {

/// The default spectrum's size, so that it is shown pixel for pixel.
constexpr int panel_side = 512;
constexpr int margin = 80;
constexpr int column_pitch = panel_side + margin;
constexpr int row_pitch = panel_side + 146;
constexpr int panels_top = 316;
constexpr int page_width = 3 * column_pitch + margin - 24;
constexpr int page_height = panels_top + row_pitch + panel_side + 84;
constexpr int text_width = 2 * column_pitch + panel_side;

/// An `Analysis` is a plain struct, which a caller could have filled in.
void validate(const Analysis& analysis) {
    const auto is_finite = [](double value) { return std::isfinite(value); };
    const auto is_whole = [&](const Curve* curve) {
        return !curve->x.empty() && curve->x.size() == curve->y.size() && curve->x.back() > 0 &&
               std::ranges::all_of(curve->x, is_finite) && std::ranges::all_of(curve->y, is_finite);
    };
    const Spectrum& spectrum = analysis.spectrum;
    const std::array curves{&analysis.radial_mean, &analysis.anisotropy, &analysis.pair_correlation,
                            &analysis.nearest_distances};
    if (analysis.sets == 0 || !std::isnormal(analysis.spacing) || spectrum.size <= 0 ||
        std::ssize(spectrum.power) != std::ptrdiff_t{spectrum.size} * spectrum.size ||
        !std::ranges::all_of(curves, is_whole)) {
        throw InvalidRequest("the analysis is incomplete: give one that an `Analyzer` has made");
    }
}

std::string summary(const Analysis& analysis) {
    const auto& [low, high] = analysis.box;
    std::string text = count_text(analysis.count) + " points";
    if (analysis.sets > 1) text += fmt::format(" in {} sets", count_text(analysis.sets));
    text += fmt::format(", in the {}box from ({:.9g}) to ({:.9g})",
                        analysis.periodic ? "periodic " : "", fmt::join(low, ", "),
                        fmt::join(high, ", "));
    if (analysis.outside > 0) {
        text += fmt::format("; {} outside it", count_text(analysis.outside));
    }
    return text;
}

void draw_figures(Figure& figure, const Analysis& analysis) {
    int left = margin;
    const auto entry = [&](std::string_view label, double value, std::string_view note) {
        figure.text(left, 152, label, {15, palette::faint});
        figure.text(left, 186, fmt::format("{:.5g}", value), {28, palette::ink});
        figure.text(left, 210, note, {15, palette::faint});
        left += column_pitch / 2;
    };
    const auto length = [&](std::string_view label, double value) {
        entry(label, value, fmt::format("{:.3f} spacings", value / analysis.spacing));
    };
    entry("Spacing", analysis.spacing, "√(area per point)");
    length("Least distance", analysis.min_distance);
    length("Mean nearest distance", analysis.mean_distance);
    length("Largest gap", analysis.largest_gap);
    entry("Relative radius", analysis.relative_radius, "a hexagonal lattice has 1");
    entry("Packing", analysis.packing, "dart throwing reaches 0.547");
}

}  // namespace

void write_report_png(OutputFile& file, const Analysis& analysis, std::string_view title) {
    validate(analysis);
    Figure figure(page_width, page_height, palette::paper);
    figure.text(margin, 66, title.empty() ? "Analysis" : title,
                {.size = 32, .colour = palette::ink, .room = text_width});
    figure.text(margin, 98, summary(analysis),
                {.size = 17, .colour = palette::faint, .room = text_width});
    for (const int row : {120, 232}) {
        const Area rule{margin, row, text_width, 1};
        figure.fill(rule, palette::frame, rule);
    }
    draw_figures(figure, analysis);

    constexpr std::array panels{draw_spectrum, draw_radial_mean,      draw_anisotropy,
                                draw_close_up, draw_pair_correlation, draw_nearest_distances};
    for (int index = 0; index < std::ssize(panels); ++index) {
        const Area area{margin + index % 3 * column_pitch, panels_top + index / 3 * row_pitch,
                        panel_side, panel_side};
        panels[index](figure, area, analysis);
    }

    PngEncoder encoder(file);
    encoder.begin(page_width, page_height, true);
    encoder.write(figure.samples());
    encoder.finish();
}

}  // namespace dartfield::io
