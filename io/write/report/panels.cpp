#include "io/write/report/panels.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "io/write/report/chart.hpp"

namespace dartfield::io {
namespace {

constexpr std::string_view frequency_axis = "frequency, in cycles per spacing";
constexpr std::string_view distance_axis = "distance, in spacings";

/// The power that has the brightest colour.
constexpr double full_power = 2.5;

Colour power_colour(double power) {
    // Lightness rises evenly, so the picture also reads in grey.
    constexpr std::array<Colour, 6> stops{{{8, 10, 28},
                                           {28, 52, 112},
                                           {40, 110, 168},
                                           {92, 176, 190},
                                           {200, 226, 190},
                                           {255, 252, 232}}};
    const double place = std::clamp(power / full_power, 0.0, 1.0) * (stops.size() - 1);
    const std::size_t stop = std::min(static_cast<std::size_t>(place), stops.size() - 2);
    return mixed(stops[stop], stops[stop + 1], place - static_cast<double>(stop));
}

void draw_colour_key(Figure& figure, const Area& bar) {
    for (int column = 0; column < bar.width; ++column) {
        figure.fill({bar.left + column, bar.top, 1, bar.height},
                    power_colour(full_power * column / bar.width), bar);
    }
    for (const int power : {0, 1, 2}) {
        figure.text(bar.left + static_cast<int>(power / full_power * bar.width), bar.top - 5,
                    std::to_string(power), {13, palette::faint, Align::centre});
    }
}

/// Of the spectrum's pixels that fall on one of a picture `side` wide, counted from the bottom.
double mean_power(const Spectrum& spectrum, int side, int x, int y) {
    const auto first = [&](int pixel) { return pixel * spectrum.size / side; };
    const int columns = std::max(1, first(x + 1) - first(x));
    const int rows = std::max(1, first(y + 1) - first(y));
    double sum = 0;
    for (int row = first(y); row < first(y) + rows; ++row) {
        for (int column = first(x); column < first(x) + columns; ++column) {
            sum += spectrum.power[row * spectrum.size + column];
        }
    }
    return sum / (rows * columns);
}

Curve scaled(Curve curve, double x_factor, double y_factor = 1) {
    for (double& x : curve.x) x *= x_factor;
    for (double& y : curve.y) y *= y_factor;
    return curve;
}

/// Of a histogram, whose first bin starts at 0.
Range extent_of_bins(const Curve& curve) {
    return {0, curve.x.back() + curve.x.front()};
}

/// Clusters can make the start of a curve so high that it would flatten the rest.
void draw_against_white_noise(Figure& figure, const Area& area, const Curve& curve, Range x,
                              const Chart::Labels& labels) {
    const double peak = std::ranges::max(std::span(curve.y).subspan(curve.y.size() / 16));
    Chart chart(figure, area, x, Range{0, std::max(2.0, 1.02 * peak)}.rounded(), labels);
    chart.grid();
    chart.shade(curve);
    chart.mark_y(1, "white noise");
    chart.line(curve);
}

}  // namespace

void draw_spectrum(Figure& figure, const Area& area, const Analysis& analysis) {
    const Spectrum& spectrum = analysis.spectrum;
    const double step = spectrum.step * analysis.spacing;
    const Range range{-step * (spectrum.size + 1) / 2, step * (spectrum.size - 1) / 2};
    const Chart chart(figure, area, range, range,
                      {"Power spectrum", "White noise has 1 everywhere", frequency_axis});
    draw_colour_key(figure, {area.right() - 160, area.top - 26, 160, 12});
    for (int y = 0; y < area.height; ++y) {
        for (int x = 0; x < area.width; ++x) {
            figure.fill({area.left + x, area.bottom() - 1 - y, 1, 1},
                        power_colour(mean_power(spectrum, area.width, x, y)), area);
        }
    }
    // The peak of a lattice may be a single pixel, which would be missed.
    constexpr float peak_power = 40;
    for (int index = 0; index < std::ssize(spectrum.power); ++index) {
        if (spectrum.power[index] < peak_power) continue;
        const int column = index % spectrum.size - spectrum.size / 2;
        const int row = index / spectrum.size - spectrum.size / 2;
        const Spot peak = chart.spot(column * step, row * step);
        figure.line(peak, peak, 4, power_colour(full_power), area);
    }
}

void draw_close_up(Figure& figure, const Area& area, const Analysis& analysis) {
    const auto from_gap = [&](const Point2<double>& place) {
        return Point2<double>{(place[0] - analysis.gap_place[0]) / analysis.spacing,
                              (place[1] - analysis.gap_place[1]) / analysis.spacing};
    };
    const auto [left, bottom] = from_gap(analysis.around_gap.box.low);
    const auto [right, top] = from_gap(analysis.around_gap.box.high);
    // Far from the origin, rounding can leave a tiny square with no width.
    if (right <= left || top <= bottom) return;
    const std::string note =
        fmt::format("{}t ({:.9g}, {:.9g})",
                    analysis.sets > 1 ? fmt::format("In set {}, a", analysis.gap_set + 1) : "A",
                    analysis.gap_place[0], analysis.gap_place[1]);
    const Chart chart(figure, area, {left, right}, {bottom, top},
                      {"Around the largest gap", note, "spacings from its centre"});
    figure.fill(area, palette::grid, area, 0.5);

    const double pixels_per_spacing = area.width / (right - left);
    const Spot centre = chart.spot(0, 0);
    const double gap = analysis.largest_gap / analysis.spacing * pixels_per_spacing;
    figure.line(centre, centre, 2 * gap, mixed(palette::paper, palette::accent, 0.2), area);
    figure.circle(centre, gap, 1.5, palette::accent, area);

    const double crowded_pitch = area.width / std::sqrt(analysis.around_gap.points.size() + 1);
    const double dot = std::clamp(0.28 * std::min(pixels_per_spacing, crowded_pitch), 1.5, 10.0);
    for (const Point2<double>& point : analysis.around_gap.points) {
        const auto [x, y] = from_gap(point);
        figure.line(chart.spot(x, y), chart.spot(x, y), dot, palette::ink, area);
    }
}

void draw_radial_mean(Figure& figure, const Area& area, const Analysis& analysis) {
    const Curve curve = scaled(analysis.radial_mean, analysis.spacing);
    draw_against_white_noise(figure, area, curve, {0, curve.x.back()},
                             {"Radial mean", "The power on each ring", frequency_axis});
}

void draw_anisotropy(Figure& figure, const Area& area, const Analysis& analysis) {
    Curve curve = scaled(analysis.anisotropy, analysis.spacing);
    // The innermost rings have too few frequencies for a variance.
    const auto skipped = std::min<std::ptrdiff_t>(2, std::ssize(curve.x) - 1);
    for (auto* values : {&curve.x, &curve.y})
        values->erase(values->begin(), values->begin() + skipped);
    const double floor = analysis.anisotropy_floor;
    const Range decibels{floor - 5, std::max(floor + 10, std::ranges::max(curve.y) + 1)};
    Chart chart(figure, area, {0, curve.x.back()}, decibels.rounded(),
                {"Anisotropy", "Variance on each ring, in dB", frequency_axis});
    chart.grid();
    chart.mark_y(floor, "by chance alone");
    chart.line(curve);
}

void draw_pair_correlation(Figure& figure, const Area& area, const Analysis& analysis) {
    const Curve curve = scaled(analysis.pair_correlation, 1 / analysis.spacing);
    draw_against_white_noise(figure, area, curve, extent_of_bins(curve),
                             {"Pair correlation", "The pairs at each distance", distance_axis});
}

void draw_nearest_distances(Figure& figure, const Area& area, const Analysis& analysis) {
    const Curve percent = scaled(analysis.nearest_distances, 1 / analysis.spacing, 100);
    Chart chart(figure, area, extent_of_bins(percent),
                Range{0, std::ranges::max(percent.y)}.rounded(),
                {"Nearest neighbours", "Per cent of the points", distance_axis});
    chart.grid();
    chart.bars(percent);
    chart.mark_x(analysis.mean_distance / analysis.spacing, "mean");
}

}  // namespace dartfield::io
