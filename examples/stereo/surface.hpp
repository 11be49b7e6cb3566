// From disparity to surfaces in space: how much of one a pixel sees, and where a point lies on it.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "examples/stereo/matching.hpp"

namespace stereo {

/// In metres from the left camera: x to the right, y down and z ahead.
struct Point3 {
    float x;
    float y;
    float z;
};

/// Two pinhole cameras side by side, each looking through the middle of its image.
inline constexpr float focal_pixels = 800;
inline constexpr float baseline_metres = 0.25F;

/// How far apart points should be on a surface that faces the camera.
inline constexpr float spacing_metres = 0.05F;
/// The radius at density 1. The images hold nothing finer.
inline constexpr float least_radius_pixels = 1;

/// The disparity of a plane in space is linear in the image. All three are 0 where none is seen.
struct Plane {
    /// In pixels, at the middle of a pixel.
    float disparity;
    float per_column;
    float per_row;
};

struct Surfaces {
    /// A least-squares fit to the disparities around a pixel. They are taken in opposite pairs,
    /// which keeps it centred where some are missing, and lets the slopes be solved on their own.
    STEREO_HOST_DEVICE Plane plane_at(int x, int y) const {
        constexpr int step = 2;
        constexpr int reach = 4 * step;
        // Drops specks of false matches. It is also more than lie on a line, so the fit is unique.
        constexpr int least_pairs = 12;

        const Disparity middle = disparity(x, y);
        if (middle == no_disparity) return {};
        int pairs = 0;
        int total = middle;
        int xx = 0;
        int xy = 0;
        int yy = 0;
        int x_rise = 0;
        int y_rise = 0;
        for (int dy = 0; dy <= reach; dy += step) {
            for (int dx = dy == 0 ? step : -reach; dx <= reach; dx += step) {
                const Disparity ahead = on_same_surface(x + dx, y + dy, middle);
                const Disparity behind = on_same_surface(x - dx, y - dy, middle);
                if (ahead == no_disparity || behind == no_disparity) continue;
                ++pairs;
                total += ahead + behind;
                xx += dx * dx;
                xy += dx * dy;
                yy += dy * dy;
                x_rise += dx * (ahead - behind);
                y_rise += dy * (ahead - behind);
            }
        }
        if (pairs < least_pairs) return {};
        const auto divisor = static_cast<float>(2 * subpixels * (xx * yy - xy * xy));
        return {static_cast<float>(total) / static_cast<float>(subpixels * (2 * pairs + 1)),
                static_cast<float>(yy * x_rise - xy * y_rise) / divisor,
                static_cast<float>(xx * y_rise - xy * x_rise) / divisor};
    }

    /// In proportion to the area that the pixel sees: the square of its depth, times the slant.
    STEREO_HOST_DEVICE float density_at(int x, int y) const {
        const Plane plane = plane_at(x, y);
        if (plane.disparity == 0) return 0;
        // The plane's normal, scaled so that its length is the disparity if it faces the camera.
        const Point3 normal{
            focal_pixels * plane.per_column, focal_pixels * plane.per_row,
            plane.disparity -
                plane.per_column * from_middle(static_cast<float>(x) + 0.5F, disparity.width) -
                plane.per_row * from_middle(static_cast<float>(y) + 0.5F, disparity.height)};
        const float slant =
            std::sqrt(normal.x * normal.x + normal.y * normal.y + normal.z * normal.z) /
            plane.disparity;
        const float pixel_metres = baseline_metres / plane.disparity;
        const float share = least_radius_pixels * pixel_metres / spacing_metres;
        return std::min(share * share * slant, 1.0F);
    }

    /// From a place in the image, in pixels. The depth is 0 where no surface is seen.
    STEREO_HOST_DEVICE Point3 lift(float x, float y) const {
        const Plane plane = plane_at(static_cast<int>(x), static_cast<int>(y));
        if (plane.disparity == 0) return {};
        const float pixel_metres =
            baseline_metres / (plane.disparity + plane.per_column * (x - std::floor(x) - 0.5F) +
                               plane.per_row * (y - std::floor(y) - 0.5F));
        return {pixel_metres * from_middle(x, disparity.width),
                pixel_metres * from_middle(y, disparity.height), pixel_metres * focal_pixels};
    }

    View<Disparity> disparity;

private:
    STEREO_HOST_DEVICE static float from_middle(float place, int size) {
        return place - 0.5F * static_cast<float>(size);
    }

    /// A pixel's disparity, unless there is a step between it and `middle`.
    STEREO_HOST_DEVICE Disparity on_same_surface(int x, int y, Disparity middle) const {
        if (!disparity.contains(x, y)) return no_disparity;
        const Disparity value = disparity(x, y);
        return std::abs(value - middle) <= 2 * subpixels ? value : no_disparity;
    }
};

}  // namespace stereo
