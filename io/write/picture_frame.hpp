// How a box becomes a picture. SVG and PNG share it, and so look alike.
#pragma once

#include <cstdint>
#include <optional>

#include "dartfield/io.hpp"

namespace dartfield::io {

/// The greys of the background and the dots, in sRGB.
struct Greys {
    std::uint8_t paper = 0xff;
    std::uint8_t ink = 0x1a;
};

/// Throws `InvalidRequest` unless it is finite and above 0.
void check_picture_radius(double radius);

/// Lengths are in pixels, with one scale for both axes. On an SVG's page, `unit` takes their place.
class PictureFrame {
public:
    /// Throws `InvalidRequest` unless the box, and the radius or the page, are valid.
    PictureFrame(const WriteOptions& options, Format format, std::uint64_t count);

    [[nodiscard]] bool is_page() const { return is_page_; }
    [[nodiscard]] const Point2<double>& size() const { return size_; }
    [[nodiscard]] Unit unit() const { return unit_; }
    [[nodiscard]] std::optional<double> pixels_per_inch() const { return pixels_per_inch_; }
    [[nodiscard]] Greys greys() const { return greys_; }
    /// A PNG's size, which is whole.
    [[nodiscard]] int width() const { return static_cast<int>(size_[0]); }
    [[nodiscard]] int height() const { return static_cast<int>(size_[1]); }
    [[nodiscard]] double dot_radius() const { return dot_radius_; }
    [[nodiscard]] double to_pixels(double length) const { return length / pixel_size_; }

    /// Measured right and down from the top left corner. The box's corner is subtracted first, in
    /// double precision, so map coordinates lose nothing in a viewer that draws in float32.
    [[nodiscard]] Point2<double> place(Point2<double> point) const {
        return {margin_[0] + (point[0] - box_.low[0]) / pixel_size_,
                margin_[1] + (box_.high[1] - point[1]) / pixel_size_};
    }

private:
    void fit_radius(Point2<double> extent, double radius, std::uint64_t count);
    void fit_page(Point2<double> extent, const Page& page, Format format);

    Box2 box_;
    bool is_page_;
    Unit unit_ = Unit::px;
    std::optional<double> pixels_per_inch_;
    Greys greys_;
    /// In the units of the box.
    double pixel_size_ = 0;
    double dot_radius_ = 0;
    Point2<double> size_{};
    Point2<double> margin_{};
};

}  // namespace dartfield::io
