// A picture as dots of one size, and an order for a pen to draw them in. See docs/stippling.md.
#pragma once

#include <optional>
#include <span>

#include "dartfield/dartfield.hpp"

namespace dartfield {

inline constexpr int max_relax = 1000;

/// How a picture becomes dots. The dots for each area are proportional to its ink, which is its
/// darkness, 1 - luminance, to the power of `gamma`, times its alpha.
struct Stippling {
    /// Where the picture lies. The default is its size in pixels.
    std::optional<Box2> box = std::nullopt;
    /// From 0 for transparent to 1, stretched over the box.
    std::optional<Map> alpha = std::nullopt;
    /// The width of a dot, in the units of the box. Without a radius or a count, there are as many
    /// dots as give the picture's tone. The default is the width that gives it with the radius or
    /// the count, or else a 400th of the side of a square as large as the box.
    std::optional<double> dot = std::nullopt;
    /// For light dots on a dark ground: luminance takes the place of darkness.
    bool invert = false;
    /// Above 1 thins the middle tones, and below 1 thickens them.
    double gamma = 1;
    /// A pixel whose darkness is less than this gets no dots. From 0 up to 1.
    double cutoff = 0.01;
    /// Passes that even out the dots, up to `max_relax`. They keep the tone and the radius.
    int relax = 12;
};

template <Coordinate Real>
struct Stipples {
    /// No two are closer than the summary's radius, and none lies on a place without ink. They have
    /// no columns, and the summary's time is that of the whole call.
    Points<Real> points;
    /// As in `Stippling`, given or chosen.
    Box2 box;
    double dot = 0;
};

/// Stipples a picture of luminance in linear light, from 0 for black to 1 for white. Every map must
/// be in host memory. The bytes do not depend on the backend or the threads.
///
/// The options mean what they do for `Sampler::sample`, with the picture as the density map, but
/// need no radius or count. They take no density, spacing or classes, and only a hard boundary.
/// Throws as `Sampler::sample` does. A picture without ink gives no dots, and cannot give a count.
template <Coordinate Real = double>
[[nodiscard]] Stipples<Real> stipple(Sampler& sampler, const Map& picture,
                                     const Stippling& stippling = {}, const Options& options = {});

/// The same, with a new `Sampler`.
template <Coordinate Real = double>
[[nodiscard]] Stipples<Real> stipple(const Map& picture, const Stippling& stippling = {},
                                     const Options& options = {}) {
    Sampler sampler;
    return stipple<Real>(sampler, picture, stippling, options);
}

/// Reorders any points so that a pen that visits them in turn travels little, in about linear time.
/// Of the options it reads `threads`, `progress` and `stop`; the order does not depend on them.
/// Throws `InvalidRequest` if a point is not finite. After any failure the points are all there.
template <Coordinate Real>
void order_for_pen(std::span<Point2<Real>> points, const Options& options = {});

}  // namespace dartfield
