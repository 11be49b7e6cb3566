#include "io/write/picture_frame.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "dartfield/error.hpp"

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

PictureFrame::PictureFrame(const Box2& box, double radius, std::uint64_t count) : box_(box) {
    validate(box);
    if (!std::isfinite(radius) || radius <= 0) {
        throw InvalidRequest(fmt::format(
            "a picture sizes its dots by the radius, which is {}; give a positive one", radius));
    }
    const Point2<double> extent{box.high[0] - box.low[0], box.high[1] - box.low[1]};
    pixel_size_ = choose_pixel_size(extent, radius);
    const Point2<double> box_pixels{extent[0] / pixel_size_, extent[1] / pixel_size_};
    dot_radius_ = choose_dot_radius(box_pixels, radius / pixel_size_, count);

    // The picture is the box, unless that is too thin to show a dot.
    const double least_side = std::max(16.0, 4 * dot_radius_);
    for (int axis = 0; axis < 2; ++axis) {
        size_[axis] = static_cast<int>(std::lround(std::max(box_pixels[axis], least_side)));
        margin_[axis] = (size_[axis] - box_pixels[axis]) / 2;
    }
}

}  // namespace dartfield::io
