#include "io/write/dot_style.hpp"

#include <algorithm>
#include <limits>

namespace dartfield::io {

Colour class_colour(std::uint8_t index) {
    // From Okabe and Ito's palette, which stays distinct to colour-blind eyes.
    constexpr std::array<Colour, 6> first{{{0x00, 0x72, 0xb2},
                                           {0xd5, 0x5e, 0x00},
                                           {0x00, 0x9e, 0x73},
                                           {0xe6, 0x9f, 0x00},
                                           {0xcc, 0x79, 0xa7},
                                           {0x56, 0xb4, 0xe9}}};
    if (index < first.size()) return first[index];
    // The rest stride through the colours that are dark enough to show on white. The moduli share
    // no factor, so none comes twice.
    const auto stride = [&](int step, int modulus) {
        return static_cast<std::uint8_t>(index * step % modulus);
    };
    return {stride(173, 211), stride(134, 199), stride(123, 223)};
}

namespace {

DotSize available_size(PointView points, DotSize wanted) {
    const bool lacks_classes = wanted == DotSize::by_class && !points.has_classes();
    return !points.has_radii() || lacks_classes ? DotSize::uniform : wanted;
}

}  // namespace

DotStyle::DotStyle(const PictureFrame& frame, PointView points, DotSize size)
    : frame_(frame),
      points_(points),
      size_(frame.is_page() ? DotSize::uniform : available_size(points, size)) {
    if (size_ != DotSize::by_class) return;
    least_radii_.fill(std::numeric_limits<double>::infinity());
    for (std::size_t index = 0; index < points.size(); ++index) {
        double& least = least_radii_[points.class_of(index)];
        least = std::min(least, points.radius(index));
    }
}

double DotStyle::radius(std::size_t index) const {
    if (is_one_size()) return frame_.dot_radius();
    const double width = size_ == DotSize::by_point ? points_.radius(index)
                                                    : least_radii_[points_.class_of(index)] / 2;
    // Far more than covers any picture, and little enough to square.
    constexpr double largest = 1e6;
    return std::clamp(frame_.to_pixels(width / 2), frame_.dot_radius(), largest);
}

Colour DotStyle::colour(std::size_t index) const {
    if (points_.has_classes()) return class_colour(points_.class_of(index));
    const std::uint8_t ink = frame_.greys().ink;
    return {ink, ink, ink};
}

}  // namespace dartfield::io
