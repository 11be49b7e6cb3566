#include "io/write/scene/shading.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <utility>
#include <vector>

#include "io/chunks.hpp"

namespace dartfield::io {
namespace {

using Kind = DepthBuffer::Kind;

/// Red, green and blue in sRGB, from 0 to 255.
using Shade = Point3<double>;

Shade blend(const Shade& from, const Shade& to, double share) {
    return {from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share,
            from[2] + (to[2] - from[2]) * share};
}

constexpr Shade white{255, 255, 255};
/// Shadows are a little blue, as under the sky.
constexpr Shade shadow{10, 14, 30};

Shade base_shade(const Stage& stage, std::size_t paint) {
    if (stage.points().has_classes()) {
        const auto [red, green, blue] = class_colour(static_cast<std::uint8_t>(paint));
        return {1.0 * red, 1.0 * green, 1.0 * blue};
    }
    // It grows lighter all the way, so it also reads in grey and to colour-blind eyes.
    constexpr std::array<Shade, 4> ramp{
        {{40, 96, 200}, {36, 164, 196}, {132, 204, 140}, {250, 208, 84}}};
    const double place = static_cast<double>(paint * (ramp.size() - 1)) / paint_count;
    const auto step = static_cast<std::size_t>(place);
    return blend(ramp[step], ramp[step + 1], place - std::floor(place));
}

Shade lit(const Shade& base, double facing) {
    const double gleam = std::max(facing - 0.88, 0.0) / 0.12;
    return blend(blend(shadow, base, 0.68 + 0.32 * facing), white, 0.45 * gleam * gleam);
}

Colour rounded(const Shade& shade) {
    const auto byte = [](double value) { return static_cast<std::uint8_t>(std::lround(value)); };
    return {byte(shade[0]), byte(shade[1]), byte(shade[2])};
}

/// Gives pixels their colours. Neighbouring samples mostly show one shape, so it keeps the last.
class Shader {
public:
    Shader(const Stage& stage, const DepthBuffer& buffer)
        : stage_(&stage), buffer_(&buffer), taps_(make_taps(stage)) {}

    Colour pixel(int x, int y) {
        constexpr int side = DepthBuffer::samples_per_pixel;
        Shade mean{};
        double darkness = -1;
        for (int count = 0; count < side * side; ++count) {
            const int column = x * side + count % side;
            const int row = y * side + count / side;
            const DepthBuffer::Sample sample = buffer_->at(column, row);
            Shade shade = shade_of(sample, column, row);
            if (sample.kind == Kind::ball && !stage_->is_surface()) {
                if (darkness < 0) darkness = occlusion(sample.depth, column, row);
                shade = blend(shade, shadow, darkness);
            }
            mean = blend(mean, shade, 1.0 / (count + 1));
        }
        return rounded(mean);
    }

private:
    /// A sample nearby, and how many pixels away it is.
    struct Tap {
        int columns;
        int rows;
        double distance;
    };
    using Taps = std::array<Tap, 24>;

    /// A sunflower's spiral, which leans towards the lamp.
    static Taps make_taps(const Stage& stage) {
        constexpr double golden_angle = 2 * std::numbers::pi * (2 - std::numbers::phi);
        const double reach = std::max(3 * stage.ball_radius(), 8.0);
        Taps taps{};
        double count = 0;
        for (Tap& tap : taps) {
            const double distance = reach * std::sqrt(++count / taps.size());
            const double x = distance * (std::cos(count * golden_angle) + lamp[0] / 2);
            const double y = distance * (std::sin(count * golden_angle) + lamp[1] / 2);
            tap = {static_cast<int>(std::lround(x * DepthBuffer::samples_per_pixel)),
                   static_cast<int>(std::lround(y * DepthBuffer::samples_per_pixel)),
                   std::hypot(x, y)};
        }
        return taps;
    }

    /// A ball is darker the more others stand in front of it nearby. That shows the shape of a
    /// cloud whose balls are too small to show their own.
    [[nodiscard]] double occlusion(double depth, int column, int row) const {
        double sum = 0;
        for (const auto& [columns, rows, distance] : taps_) {
            const DepthBuffer::Sample other = buffer_->at(column + columns, row + rows);
            if (other.kind != Kind::ball) continue;
            const double rise = std::max(depth - other.depth, 0.0);
            sum += rise / (rise + 1.5 * distance);
        }
        return 0.95 * sum / static_cast<double>(taps_.size());
    }

    Shade shade_of(const DepthBuffer::Sample& sample, int column, int row) {
        if (sample.kind == Kind::paper) return white;
        if (sample.kind == Kind::line) return {line_grey, line_grey, line_grey};
        if (sample.kind == Kind::triangle) {
            if (std::exchange(triangle_, sample.index) != sample.index) turn_to_triangle();
            return triangle_shade_;
        }
        if (std::exchange(ball_, sample.index) != sample.index) {
            centre_ = stage_->ball(ball_);
            ball_shade_ = base_shade(*stage_, paint_of(*stage_, ball_));
        }
        const double x = (DepthBuffer::position(column) - centre_[0]) / stage_->ball_radius();
        const double y = (DepthBuffer::position(row) - centre_[1]) / stage_->ball_radius();
        return lit(ball_shade_, dot({x, y, -std::sqrt(std::max(1 - x * x - y * y, 0.0))}, lamp));
    }

    void turn_to_triangle() {
        const auto [a, b, c] = stage_->triangle(triangle_);
        const Seen u{b[0] - a[0], b[1] - a[1], b[2] - a[2]};
        const Seen v{c[0] - a[0], c[1] - a[1], c[2] - a[2]};
        const Seen normal{u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2],
                          u[0] * v[1] - u[1] * v[0]};
        // Of the side that is seen, however the triangle winds.
        const double facing =
            dot(normal, lamp) / std::copysign(std::sqrt(dot(normal, normal)), -normal[2]);
        constexpr Shade clay{244, 238, 228};
        triangle_shade_ = blend(shadow, clay, 0.62 + 0.38 * (facing > -1 ? facing : 0));
        if (!stage_->is_surface()) triangle_shade_ = blend(triangle_shade_, white, 0.4);
    }

    const Stage* stage_;
    const DepthBuffer* buffer_;
    Taps taps_;
    std::size_t ball_ = ~std::size_t{0};
    Seen centre_{};
    Shade ball_shade_{};
    std::size_t triangle_ = ~std::size_t{0};
    Shade triangle_shade_{};
};

}  // namespace

std::size_t paint_of(const Stage& stage, std::size_t ball) {
    if (stage.points().has_classes()) return stage.points().class_of(ball);
    if (stage.is_surface()) return 0;
    return static_cast<std::size_t>(stage.elevation(ball) * (paint_count - 1));
}

Colour lit_paint(const Stage& stage, std::size_t paint, double facing) {
    return rounded(lit(base_shade(stage, paint), facing));
}

void encode(const Stage& stage, const DepthBuffer& buffer, int threads,
            const std::function<void(double)>& progress, PngEncoder& encoder) {
    constexpr std::size_t rows_per_chunk = 16;
    encoder.begin(stage.width(), stage.height(), true);
    for_each_chunk<std::vector<std::uint8_t>>(
        {static_cast<std::size_t>(stage.height()), rows_per_chunk, threads, progress},
        [&](Chunk chunk, std::vector<std::uint8_t>& samples) {
            Shader shader(stage, buffer);
            samples.clear();
            for (auto y = static_cast<int>(chunk.begin); std::cmp_less(y, chunk.end); ++y) {
                for (int x = 0; x < stage.width(); ++x) {
                    for (const std::uint8_t value : shader.pixel(x, y)) samples.push_back(value);
                }
            }
        },
        [&](const std::vector<std::uint8_t>& samples) { encoder.write(samples); });
    encoder.finish();
}

}  // namespace dartfield::io
