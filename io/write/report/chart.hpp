// One panel of a report: a title, two axes, and marks in their units.
#pragma once

#include <string_view>

#include "dartfield/analyze.hpp"
#include "io/write/report/figure.hpp"

namespace dartfield::io {

namespace palette {
inline constexpr Colour paper{255, 255, 255};
inline constexpr Colour ink{24, 30, 44};
inline constexpr Colour faint{100, 108, 124};
inline constexpr Colour frame{186, 192, 204};
inline constexpr Colour grid{233, 236, 241};
inline constexpr Colour data{34, 96, 176};
inline constexpr Colour accent{214, 86, 32};
}  // namespace palette

struct Range {
    double low = 0;
    double high = 1;

    /// 1, 2 or 5 times a power of ten.
    [[nodiscard]] double tick_step() const;
    /// Out to the next ticks.
    [[nodiscard]] Range rounded() const;
};

class Chart {
public:
    struct Labels {
        std::string_view title;
        std::string_view note;
        std::string_view x_axis;
    };

    /// Draws the labels and ticks around `area`, which is the plot alone.
    Chart(Figure& figure, const Area& area, Range x, Range y, const Labels& labels);

    [[nodiscard]] Spot spot(double x, double y) const;

    void grid();
    void line(const Curve& curve);
    /// From the curve down to the bottom.
    void shade(const Curve& curve);
    void bars(const Curve& curve);
    /// Dashed lines across the plot, with a word on what they mean.
    void mark_y(double y, std::string_view label);
    void mark_x(double x, std::string_view label);

private:
    void dashes(Spot from, Spot to, std::string_view label);

    Figure* figure_;
    Area area_;
    Range x_;
    Range y_;
};

}  // namespace dartfield::io
