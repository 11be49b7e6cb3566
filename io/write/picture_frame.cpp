#include "io/write/picture_frame.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "io/write/sheet.hpp"

namespace dartfield::io {
namespace {

/// Enough pixels between neighbours for round dots, within a size that viewers open.
double choose_pixel_size(Point2<double> extent, double radius) {
    constexpr double wanted_spacing = 12;
    constexpr double least_long_side = 1024;
    constexpr double most_long_side = 16384;
    constexpr double most_mean_side = 4096;

    const double long_side = std::max(extent[0], extent[1]);
    const double mean_side = std::sqrt(extent[0]) * std::sqrt(extent[1]);
    return std::max({std::min(radius / wanted_spacing, long_side / least_long_side),
                     long_side / most_long_side, mean_side / most_mean_side,
                     std::numeric_limits<double>::min()});
}

/// Dots are half as wide as their spacing. They grow where that would leave the picture blank:
/// with far fewer points than fit, or in a box as thin as a hair.
double choose_dot_radius(Point2<double> box_pixels, double spacing, std::uint64_t count) {
    constexpr double least_inked_share = 0.1;
    constexpr double least_thickness = 4;
    constexpr double plainly_visible = 1.5;
    constexpr double largest = 16;

    const double area =
        std::max(box_pixels[0], least_thickness) * std::max(box_pixels[1], least_thickness);
    const double ink_per_dot = least_inked_share * area / std::max(static_cast<double>(count), 1.0);
    const double smallest = std::min(std::sqrt(ink_per_dot / std::numbers::pi), plainly_visible);
    return std::clamp(spacing / 4, smallest, largest);
}

}  // namespace

void check_picture_radius(double radius) {
    if (!std::isfinite(radius) || radius <= 0) {
        throw InvalidRequest(fmt::format(
            "a picture sizes its dots by the radius, which is {}; give a positive one", radius));
    }
}

PictureFrame::PictureFrame(const WriteOptions& options, Format format, std::uint64_t count)
    : box_(options.box), is_page_(options.page.has_value()) {
    dartfield::validate(box_);
    const Point2<double> extent{box_.high[0] - box_.low[0], box_.high[1] - box_.low[1]};
    if (options.page) {
        fit_page(extent, *options.page, format);
    } else {
        fit_radius(extent, options.radius, count);
    }
    for (int axis = 0; axis < 2; ++axis)
        margin_[axis] = (size_[axis] - to_pixels(extent[axis])) / 2;
}

void PictureFrame::fit_radius(Point2<double> extent, double radius, std::uint64_t count) {
    check_picture_radius(radius);
    pixel_size_ = choose_pixel_size(extent, radius);
    const Point2<double> box_pixels{extent[0] / pixel_size_, extent[1] / pixel_size_};
    dot_radius_ = choose_dot_radius(box_pixels, radius / pixel_size_, count);

    // The picture is the box, unless that is too thin to show a dot.
    const double least_side = std::max(16.0, 4 * dot_radius_);
    for (int axis = 0; axis < 2; ++axis) {
        size_[axis] = std::round(std::max(box_pixels[axis], least_side));
    }
}

void PictureFrame::fit_page(Point2<double> extent, const Page& page, Format format) {
    if (!std::isfinite(page.dot) || page.dot <= 0) {
        throw InvalidRequest(
            fmt::format("the page's dot is {}: give a finite width above 0", page.dot));
    }
    const Sheet sheet(page, box_, format);
    size_ = sheet.size();
    unit_ = sheet.unit();
    pixels_per_inch_ = sheet.pixels_per_inch();
    greys_ = page.invert ? Greys{0, 0xff} : Greys{0xff, 0};
    const double margins = margins_per_dot * page.dot;
    pixel_size_ = std::max((extent[0] + margins) / size_[0], (extent[1] + margins) / size_[1]);
    dot_radius_ = to_pixels(page.dot / 2);
}

}  // namespace dartfield::io
