#include "io/write/canvas.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <numbers>

namespace dartfield::io {
namespace {

constexpr std::uint32_t full_ink = 1U << 16;

int round_down(double value) {
    return static_cast<int>(std::floor(value));
}

}  // namespace

Canvas::Canvas(const PictureFrame& frame)
    : frame_(frame), ink_(static_cast<std::size_t>(frame.width()) * frame.height()) {}

void Canvas::draw_dot(Point2<double> point) {
    const auto [x, y] = frame_.place(point);
    const double reach = frame_.dot_radius() + 1;
    const bool shows =
        x > -reach && x < frame_.width() + reach && y > -reach && y < frame_.height() + reach;
    if (!shows) return;

    // From here on, the centres of pixels are at whole numbers.
    constexpr double smallest_disk = 0.7;
    if (frame_.dot_radius() < smallest_disk) {
        draw_speck(x - 0.5, y - 0.5);
    } else {
        draw_disk(x - 0.5, y - 0.5);
    }
}

std::vector<std::uint8_t> Canvas::greys() const {
    std::vector<std::uint8_t> greys(ink_.size());
    std::transform(ink_.begin(), ink_.end(), greys.begin(), [](std::uint32_t ink) {
        const std::uint32_t darkness = (paper_grey - ink_grey) * std::min(ink, full_ink);
        return static_cast<std::uint8_t>(paper_grey - (darkness + full_ink / 2) / full_ink);
    });
    return greys;
}

// Coverage falls from 1 to 0 over the one pixel that straddles the edge.
void Canvas::draw_disk(double x, double y) {
    const double reach = frame_.dot_radius() + 0.5;
    for (int row = round_down(y - reach) + 1; row < y + reach; ++row) {
        for (int column = round_down(x - reach) + 1; column < x + reach; ++column) {
            const double distance = std::sqrt((column - x) * (column - x) + (row - y) * (row - y));
            if (distance < reach) add_ink(column, row, std::min(reach - distance, 1.0));
        }
    }
}

// A dot of about a pixel or less has no shape. Its area is shared among the four nearest pixels,
// which keeps the tone right and lets no grid show, however many dots fall on a pixel.
void Canvas::draw_speck(double x, double y) {
    const double area = std::numbers::pi * frame_.dot_radius() * frame_.dot_radius();
    const int column = round_down(x);
    const int row = round_down(y);
    const double right = x - column;
    const double below = y - row;
    add_ink(column, row, area * (1 - right) * (1 - below));
    add_ink(column + 1, row, area * right * (1 - below));
    add_ink(column, row + 1, area * (1 - right) * below);
    add_ink(column + 1, row + 1, area * right * below);
}

void Canvas::add_ink(int column, int row, double coverage) {
    if (column < 0 || column >= frame_.width() || row < 0 || row >= frame_.height()) return;
    std::atomic_ref(ink_[row * frame_.width() + column])
        .fetch_add(round_down(coverage * full_ink + 0.5), std::memory_order_relaxed);
}

}  // namespace dartfield::io
