// A page in numbers.
#pragma once

#include <array>
#include <optional>

#include "dartfield/io.hpp"

namespace dartfield::io {

/// The two margins around the box, over the width of a dot. A plotter would cut a dot that touched
/// the edge into arcs.
inline constexpr double margins_per_dot = 1.02;

/// Lengths are in one unit: whole pixels for a PNG, and that of the page's size for an SVG.
class Sheet {
public:
    /// Throws as `validate` does.
    Sheet(const Page& page, const Box2& box, Format format);

    [[nodiscard]] const Point2<double>& size() const { return size_; }
    [[nodiscard]] Unit unit() const { return unit_; }
    /// Unknown for a PNG that is sized in pixels alone.
    [[nodiscard]] std::optional<double> pixels_per_inch() const { return pixels_per_inch_; }

    /// Throws `InvalidRequest`, with the name, unless the length is valid and can be converted.
    [[nodiscard]] double convert(Length length, std::string_view what) const;

private:
    [[nodiscard]] double per_inch(Unit unit) const;

    Point2<double> size_{};
    Unit unit_;
    std::optional<double> pixels_per_inch_;
};

}  // namespace dartfield::io
