#include "io/write/sheet.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "io/text.hpp"

namespace dartfield::io {
namespace {

constexpr std::array units{Unit::px, Unit::mm, Unit::cm, Unit::in, Unit::pt};
constexpr Length default_long_side{200, Unit::mm};
constexpr double print_dpi = 300;
/// As CSS defines it.
constexpr double svg_dpi = 96;

std::optional<double> resolution(const Page& page, Format format) {
    if (format != Format::png) {
        if (page.dpi) throw InvalidRequest("only a PNG has a resolution: drop the dpi");
        return svg_dpi;
    }
    if (page.dpi && (std::isnan(*page.dpi) || *page.dpi < 1 || *page.dpi > 1e6)) {
        throw InvalidRequest(fmt::format("the dpi is {}: give 1 to 1e6", *page.dpi));
    }
    const auto is_physical = [](std::optional<Length> side) {
        return side && side->unit != Unit::px;
    };
    const bool is_in_pixels =
        (page.width || page.height) && !is_physical(page.width) && !is_physical(page.height);
    return is_in_pixels ? page.dpi : page.dpi.value_or(print_dpi);
}

}  // namespace

std::string_view name(Unit unit) {
    constexpr std::array<std::string_view, units.size()> names{"px", "mm", "cm", "in", "pt"};
    if (unit > units.back()) throw InvalidRequest("a length has an unknown unit: give a constant");
    return names[static_cast<int>(unit)];
}

std::optional<Length> parse_length(std::string_view text, Unit bare) {
    const std::string lower = lower_case(trim(text));
    std::string_view number = lower;
    const auto* const named =
        std::ranges::find_if(units, [&](Unit unit) { return number.ends_with(name(unit)); });
    if (named != units.end()) number.remove_suffix(name(*named).size());
    const double value = parse<double>(trim(number)).value_or(0);
    if (!std::isfinite(value) || value <= 0) return std::nullopt;
    return Length{value, named != units.end() ? *named : bare};
}

Sheet::Sheet(const Page& page, const Box2& box, Format format)
    : unit_(format == Format::png
                ? Unit::px
                : page.width.value_or(page.height.value_or(default_long_side)).unit),
      pixels_per_inch_(resolution(page, format)) {
    dartfield::validate(box);
    const double aspect = (box.high[0] - box.low[0]) / (box.high[1] - box.low[1]);
    std::optional<Length> width = page.width;
    std::optional<Length> height = page.height;
    if (!width && !height) (aspect >= 1 ? width : height) = default_long_side;
    if (width) size_[0] = convert(*width, "the page's width");
    size_[1] = height ? convert(*height, "the page's height") : size_[0] / aspect;
    if (!width) size_[0] = size_[1] * aspect;

    if (format == Format::png) {
        for (double& side : size_) side = std::max(std::round(side), 1.0);
        if (std::ranges::max(size_) <= max_png_side) return;
        throw InvalidRequest(fmt::format(
            "the PNG would be {:g} x {:g} pixels, and a side can have {}: lower the size or the "
            "dpi, or write .svg",
            size_[0], size_[1], max_png_side));
    }
    // Viewers read an SVG's numbers as float32.
    if (std::ranges::min(size_) >= 1e-9 && std::ranges::max(size_) <= 1e9) return;
    throw InvalidRequest(
        fmt::format("the page would be {:g} x {:g} {}: give sides from 1e-9 to 1e9", size_[0],
                    size_[1], name(unit_)));
}

double Sheet::convert(Length length, std::string_view what) const {
    const auto text = fmt::format("{} is {}{}", what, length.value, name(length.unit));
    if (!std::isfinite(length.value) || length.value <= 0) {
        throw InvalidRequest(text + ": give a finite length above 0");
    }
    if (length.unit == unit_) return length.value;
    if (!pixels_per_inch_) {
        throw InvalidRequest(text + ", but the page is in pixels: give it in px, or give a dpi");
    }
    return length.value / per_inch(length.unit) * per_inch(unit_);
}

double Sheet::per_inch(Unit unit) const {
    return std::array{*pixels_per_inch_, 25.4, 2.54, 1.0, 72.0}[static_cast<int>(unit)];
}

void validate(const Page& page, const Box2& box, Format format) {
    static_cast<void>(Sheet(page, box, format));
}

double dot_in_box(Length dot, const Page& page, const Box2& box, Format format) {
    const Sheet sheet(page, box, format);
    const double width = sheet.convert(dot, "the dot");
    // The inverse of how `PictureFrame` fits a box and its dots on a sheet.
    const auto [across, down] = sheet.size();
    const double margins = margins_per_dot * width;
    if (margins >= std::min(across, down)) {
        throw InvalidRequest(fmt::format(
            "a dot of {}{} does not fit on a page of {:g} x {:g} {}: give a smaller one", dot.value,
            name(dot.unit), across, down, name(sheet.unit())));
    }
    return width * std::max((box.high[0] - box.low[0]) / (across - margins),
                            (box.high[1] - box.low[1]) / (down - margins));
}

}  // namespace dartfield::io
