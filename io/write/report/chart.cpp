#include "io/write/report/chart.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

namespace dartfield::io {
namespace {

constexpr int label_size = 15;
constexpr int tick_length = 5;

std::vector<double> ticks(const Range& range) {
    // A tick that is a pixel past the end is better shown than missed.
    constexpr double slack = 0.02;
    const double step = range.tick_step();
    const double first = std::ceil(range.low / step - slack);
    std::vector<double> values;
    for (int index = 0; first + index <= range.high / step + slack; ++index) {
        values.push_back((first + index) * step);
    }
    return values;
}

std::string tick_text(double value) {
    return fmt::format("{}{:.6g}", value < 0 ? "−" : "", std::abs(value));
}

int pixel(double coordinate) {
    return static_cast<int>(std::lround(coordinate));
}

}  // namespace

double Range::tick_step() const {
    constexpr double most_steps = 8.5;
    const double least = (high - low) / most_steps;
    const double power = std::pow(10, std::floor(std::log10(least)));
    for (const double factor : {1, 2, 5}) {
        if (factor * power >= least) return factor * power;
    }
    return 10 * power;
}

Range Range::rounded() const {
    const double step = tick_step();
    return {std::floor(low / step) * step, std::ceil(high / step) * step};
}

Chart::Chart(Figure& figure, const Area& area, Range x, Range y, const Labels& labels)
    : figure_(&figure), area_(area), x_(x), y_(y) {
    figure.text(area.left, area.top - 38, labels.title, {21, palette::ink});
    figure.text(area.left, area.top - 14, labels.note, {label_size, palette::faint});
    const TextStyle below{label_size, palette::faint, Align::centre};
    figure.text(area.left + area.width / 2, area.bottom() + 50, labels.x_axis, below);

    const auto rule = [&](const Area& stroke) { figure.fill(stroke, palette::frame, stroke); };
    rule({area.left - 1, area.top, 1, area.height + 1});
    rule({area.left, area.bottom(), area.width, 1});
    for (const double value : ticks(x)) {
        const int column = pixel(spot(value, y.low)[0]) - 1;
        rule({column, area.bottom(), 1, tick_length});
        figure.text(column, area.bottom() + 24, tick_text(value), below);
    }
    for (const double value : ticks(y)) {
        const int row = pixel(spot(x.low, value)[1]);
        rule({area.left - tick_length, row, tick_length, 1});
        figure.text(area.left - 10, row + 6, tick_text(value),
                    {label_size, palette::faint, Align::right});
    }
}

Spot Chart::spot(double x, double y) const {
    // What is far off the plot need not be farther.
    const auto share = [](double value, const Range& range) {
        return std::clamp((value - range.low) / (range.high - range.low), -1e3, 1e3);
    };
    return {area_.left + share(x, x_) * area_.width, area_.bottom() - share(y, y_) * area_.height};
}

void Chart::grid() {
    for (const double value : ticks(x_)) {
        const int column = pixel(spot(value, y_.low)[0]) - 1;
        figure_->fill({column, area_.top, 1, area_.height}, palette::grid, area_);
    }
    for (const double value : ticks(y_)) {
        const int row = pixel(spot(x_.low, value)[1]);
        figure_->fill({area_.left, row, area_.width, 1}, palette::grid, area_);
    }
}

void Chart::line(const Curve& curve) {
    // A curve that runs along the axis is drawn whole.
    const Area clip{area_.left, area_.top, area_.width, area_.height + 2};
    for (std::size_t index = 0; index < curve.x.size(); ++index) {
        const std::size_t before = index - (index > 0);
        figure_->line(spot(curve.x[before], curve.y[before]), spot(curve.x[index], curve.y[index]),
                      2, palette::data, clip);
    }
}

void Chart::shade(const Curve& curve) {
    for (std::size_t index = 1; index < curve.x.size(); ++index) {
        const Spot from = spot(curve.x[index - 1], curve.y[index - 1]);
        const Spot to = spot(curve.x[index], curve.y[index]);
        for (int column = pixel(from[0]); column < pixel(to[0]); ++column) {
            const double share = std::clamp((column + 0.5 - from[0]) / (to[0] - from[0]), 0.0, 1.0);
            const int top = pixel(std::lerp(from[1], to[1], share));
            figure_->fill({column, top, 1, area_.bottom() - top}, palette::data, area_, 0.1);
        }
    }
}

void Chart::bars(const Curve& curve) {
    for (std::size_t index = 0; index < curve.x.size(); ++index) {
        if (curve.y[index] <= 0) continue;
        // The first bar starts at 0, so its middle is half a bar's width.
        const Spot corner = spot(curve.x[index] - curve.x[0], curve.y[index]);
        const int left = pixel(corner[0]);
        const int right = pixel(spot(curve.x[index] + curve.x[0], 0)[0]);
        const int top = std::min(pixel(corner[1]), area_.bottom() - 1);
        figure_->fill({left, top, right - left - 1, area_.bottom() - top}, palette::data, area_);
    }
}

void Chart::mark_y(double y, std::string_view label) {
    const double row = pixel(spot(x_.low, y)[1]) + 0.5;
    dashes({spot(x_.low, y)[0], row}, {spot(x_.high, y)[0], row}, label);
}

void Chart::mark_x(double x, std::string_view label) {
    const double column = pixel(spot(x, y_.low)[0]) + 0.5;
    dashes({column, spot(x, y_.low)[1]}, {column, spot(x, y_.high)[1]}, label);
}

void Chart::dashes(Spot from, Spot to, std::string_view label) {
    // Above the plot, where no curve can cross it.
    figure_->text(area_.right(), area_.top - 14, fmt::format("– – {}", label),
                  {label_size, palette::accent, Align::right});
    constexpr int count = 45;
    const auto at = [&](double dash) {
        return Spot{std::lerp(from[0], to[0], dash / count),
                    std::lerp(from[1], to[1], dash / count)};
    };
    for (int dash = 0; dash < count; ++dash) {
        figure_->line(at(dash + 0.25), at(dash + 0.75), 1.2, palette::accent, area_);
    }
}

}  // namespace dartfield::io
