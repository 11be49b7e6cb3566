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

void add_share(std::uint32_t& sum, double share) {
    std::atomic_ref(sum).fetch_add(round_down(share * full_ink + 0.5), std::memory_order_relaxed);
}

std::uint8_t rounded_quotient(std::uint64_t dividend, std::uint64_t divisor) {
    return static_cast<std::uint8_t>((dividend + divisor / 2) / divisor);
}

/// IEC 61966-2-1.
double encode_srgb(double light) {
    return light <= 0.0031308 ? 12.92 * light : 1.055 * std::pow(light, 1 / 2.4) - 0.055;
}

/// The grey of each amount of ink. A page, which is black and white, mixes the two in linear light,
/// so that it has the same tone at any resolution.
std::vector<std::uint8_t> make_greys(const PictureFrame& frame) {
    const auto [paper, ink] = frame.greys();
    std::vector<std::uint8_t> greys(full_ink + 1);
    for (std::uint32_t amount = 0; amount <= full_ink; ++amount) {
        if (frame.is_page()) {
            const double light = (ink > paper ? amount : full_ink - amount) / double{full_ink};
            greys[amount] = static_cast<std::uint8_t>(std::lround(0xff * encode_srgb(light)));
        } else {
            greys[amount] = paper - rounded_quotient((paper - ink) * amount, full_ink);
        }
    }
    return greys;
}

}  // namespace

Canvas::Canvas(const PictureFrame& frame, int top, int rows, bool has_colour)
    : frame_(frame),
      top_(top),
      bottom_(top + rows),
      ink_(static_cast<std::size_t>(frame.width()) * rows),
      absorbed_(has_colour ? ink_.size() : 0) {}

void Canvas::draw_dot(Point2<double> point, double radius, Colour colour) {
    const auto [x, y] = frame_.place(point);
    const double reach = radius + 1;
    const bool shows =
        x > -reach && x < frame_.width() + reach && y > top_ - reach && y < bottom_ + reach;
    if (!shows) return;

    constexpr double smallest_disk = 0.7;
    const Dot dot{x - 0.5, y - 0.5, radius, colour};
    if (radius < smallest_disk) {
        draw_speck(dot);
    } else {
        draw_disk(dot);
    }
}

std::vector<std::uint8_t> Canvas::samples() const {
    if (absorbed_.empty()) {
        std::vector<std::uint8_t> greys(ink_.size());
        std::ranges::transform(ink_, greys.begin(),
                               [table = make_greys(frame_)](std::uint32_t ink) {
                                   return table[std::min(ink, full_ink)];
                               });
        return greys;
    }
    std::vector<std::uint8_t> colours;
    colours.reserve(3 * ink_.size());
    for (std::size_t pixel = 0; pixel < ink_.size(); ++pixel) {
        for (const std::uint64_t absorbed : absorbed_[pixel]) {
            colours.push_back(0xff -
                              rounded_quotient(0xff * absorbed, std::max(ink_[pixel], full_ink)));
        }
    }
    return colours;
}

// Coverage falls from 1 to 0 over the one pixel that straddles the edge.
void Canvas::draw_disk(const Dot& dot) {
    const auto [x, y, radius, colour] = dot;
    const double reach = radius + 0.5;
    const int left = std::max(round_down(x - reach) + 1, 0);
    const int top = std::max(round_down(y - reach) + 1, top_);
    const double right = std::min<double>(x + reach, frame_.width());
    const double bottom = std::min<double>(y + reach, bottom_);
    for (int row = top; row < bottom; ++row) {
        for (int column = left; column < right; ++column) {
            const double distance = std::sqrt((column - x) * (column - x) + (row - y) * (row - y));
            if (distance < reach) add_ink(column, row, std::min(reach - distance, 1.0), colour);
        }
    }
}

// A dot of about a pixel or less has no shape. Its area is shared among the four nearest pixels,
// which keeps the tone right and lets no grid show, however many dots fall on a pixel.
void Canvas::draw_speck(const Dot& dot) {
    const double area = std::numbers::pi * dot.radius * dot.radius;
    const int column = round_down(dot.x);
    const int row = round_down(dot.y);
    const double right = dot.x - column;
    const double below = dot.y - row;
    add_ink(column, row, area * (1 - right) * (1 - below), dot.colour);
    add_ink(column + 1, row, area * right * (1 - below), dot.colour);
    add_ink(column, row + 1, area * (1 - right) * below, dot.colour);
    add_ink(column + 1, row + 1, area * right * below, dot.colour);
}

void Canvas::add_ink(int column, int row, double coverage, Colour colour) {
    if (column < 0 || column >= frame_.width() || row < top_ || row >= bottom_) return;
    const int pixel = (row - top_) * frame_.width() + column;
    add_share(ink_[pixel], coverage);
    if (absorbed_.empty()) return;
    for (std::size_t channel = 0; channel < colour.size(); ++channel) {
        const double absorption = static_cast<double>(0xff - colour[channel]) / 0xff;
        add_share(absorbed_[pixel][channel], coverage * absorption);
    }
}

}  // namespace dartfield::io
