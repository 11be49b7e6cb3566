#include "io/write/report/figure.hpp"

#include <algorithm>
#include <cmath>

#include "io/write/report/font.hpp"

namespace dartfield::io {
namespace {

double length(double x, double y) {
    return std::sqrt(x * x + y * y);
}

Spot spot(int x, int y) {
    return {static_cast<double>(x), static_cast<double>(y)};
}

}  // namespace

Colour mixed(Colour from, Colour to, double share) {
    for (std::size_t primary = 0; primary < from.size(); ++primary) {
        from[primary] +=
            static_cast<std::uint8_t>(std::lrint((to[primary] - from[primary]) * share));
    }
    return from;
}

Figure::Figure(int width, int height, Colour paper)
    : whole_{0, 0, width, height}, samples_(paper.size() * width * height) {
    for (auto pixel = samples_.begin(); pixel != samples_.end();) {
        pixel = std::ranges::copy(paper, pixel).out;
    }
}

template <typename Coverage>
void Figure::paint(Spot low, Spot high, Colour colour, const Area& clip, const Coverage& coverage) {
    // Unlike std::clamp, these turn a NaN into a bound.
    const auto within = [](double value, int least, int most) {
        return static_cast<int>(std::fmin(std::fmax(value, least), most));
    };
    const int left = within(low[0], clip.left, clip.right());
    const int right = within(std::ceil(high[0]), clip.left, clip.right());
    const int bottom = within(std::ceil(high[1]), clip.top, clip.bottom());
    for (int y = within(low[1], clip.top, clip.bottom()); y < bottom; ++y) {
        for (int x = left; x < right; ++x) {
            const double share = coverage(Spot{x + 0.5, y + 0.5});
            if (std::uint8_t* const pixel = &samples_[3 * (y * whole_.width + x)]; share > 0) {
                const Colour old{pixel[0], pixel[1], pixel[2]};
                std::ranges::copy(share >= 1 ? colour : mixed(old, colour, share), pixel);
            }
        }
    }
}

void Figure::fill(const Area& area, Colour colour, const Area& clip, double opacity) {
    paint(spot(area.left, area.top), spot(area.right(), area.bottom()), colour, clip,
          [=](Spot /*pixel*/) { return opacity; });
}

void Figure::line(Spot from, Spot to, double width, Colour colour, const Area& clip) {
    const double reach = (width + 1) / 2;
    const Spot way{to[0] - from[0], to[1] - from[1]};
    const double square = way[0] * way[0] + way[1] * way[1];
    paint({std::min(from[0], to[0]) - reach, std::min(from[1], to[1]) - reach},
          {std::max(from[0], to[0]) + reach, std::max(from[1], to[1]) + reach}, colour, clip,
          [&](Spot pixel) {
              const double x = pixel[0] - from[0];
              const double y = pixel[1] - from[1];
              const double along =
                  square > 0 ? std::clamp((x * way[0] + y * way[1]) / square, 0.0, 1.0) : 0;
              return reach - length(x - along * way[0], y - along * way[1]);
          });
}

void Figure::circle(Spot centre, double radius, double width, Colour colour, const Area& clip) {
    const double reach = radius + width;
    paint({centre[0] - reach, centre[1] - reach}, {centre[0] + reach, centre[1] + reach}, colour,
          clip, [&](Spot pixel) {
              const double distance = length(pixel[0] - centre[0], pixel[1] - centre[1]);
              return (width + 1) / 2 - std::abs(distance - radius);
          });
}

void Figure::text(int x, int y, std::string_view words, const TextStyle& style) {
    const Lettering ink = letter(words, style.size, style.room);
    const int left = x - ink.width * static_cast<int>(style.align) / 2;
    const int top = y - ink.baseline;
    paint(spot(left, top), spot(left + ink.width, top + ink.height), style.colour, whole_,
          [&](Spot pixel) {
              const int row = static_cast<int>(pixel[1]) - top;
              return ink.coverage[row * ink.width + static_cast<int>(pixel[0]) - left] / 255.0;
          });
}

}  // namespace dartfield::io
