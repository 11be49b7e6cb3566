#include "examples/stereo/scene.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <random>

#include "examples/stereo/surface.hpp"

namespace stereo {
namespace {

constexpr int width = 960;
constexpr int height = 540;

// The cameras look down at the ground, which ends where the sky begins.
constexpr Point3 down{0, 0.8829F, 0.4695F};
constexpr float camera_height = 2.7F;
constexpr float sky_depth = 12;

struct Ball {
    Point3 centre;
    float radius;
};

constexpr Ball ball_on_ground(float x, float depth, float radius) {
    return {{x, (camera_height - radius - down.z * depth) / down.y, depth}, radius};
}

constexpr std::array balls{ball_on_ground(-0.9F, 4.2F, 0.5F), ball_on_ground(1.3F, 5.8F, 0.7F),
                           ball_on_ground(-2.2F, 8, 0.8F)};

float dot(const Point3& a, const Point3& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

/// What the camera at `eye` on the x axis sees at a place in its image.
Point3 trace(float eye, float x, float y) {
    const Point3 ray{(x - 0.5F * width) / focal_pixels, (y - 0.5F * height) / focal_pixels, 1};
    float depth = sky_depth;
    if (dot(ray, down) > 0) depth = std::min(depth, camera_height / dot(ray, down));
    for (const Ball& ball : balls) {
        const Point3 centre{ball.centre.x - eye, ball.centre.y, ball.centre.z};
        const float nearest = dot(ray, centre) / dot(ray, ray);
        const float half_chord_squared =
            nearest * nearest - (dot(centre, centre) - ball.radius * ball.radius) / dot(ray, ray);
        if (half_chord_squared > 0)
            depth = std::min(depth, nearest - std::sqrt(half_chord_squared));
    }
    return {eye + depth * ray.x, depth * ray.y, depth};
}

/// From -1 to 1.
float lattice_value(const std::array<int, 3>& corner) {
    std::uint32_t bits = 0;
    for (const int coordinate : corner) {
        bits = (bits + coordinate) * 0x9e3779b1U;
        bits ^= bits >> 15;
    }
    return static_cast<float>(bits * 0x9e3779b1U) * 0x1p-31F - 1;
}

/// Random values at the corners of cubes, blended between them.
float noise(const Point3& point, float cube_metres) {
    const std::array place{point.x / cube_metres, point.y / cube_metres, point.z / cube_metres};
    float sum = 0;
    for (int index = 0; index < 8; ++index) {
        std::array<int, 3> corner{};
        float weight = 1;
        for (int axis = 0; axis < 3; ++axis) {
            corner[axis] = static_cast<int>(std::floor(place[axis])) + (index >> axis & 1);
            weight *= 1 - std::abs(place[axis] - static_cast<float>(corner[axis]));
        }
        sum += weight * lattice_value(corner);
    }
    return sum;
}

/// Both cameras see a point equally bright.
float brightness(const Point3& point) {
    if (point.z == sky_depth) return 225;
    return 120 + 65 * noise(point, 0.025F) + 50 * noise(point, 0.09F);
}

Image<std::uint8_t> photograph(float eye, std::mt19937& random) {
    Image<std::uint8_t> image(width, height);
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            // The far ground has detail finer than a pixel, which one ray would alias.
            float sum = 0;
            for (const float dy : {0.25F, 0.75F}) {
                for (const float dx : {0.25F, 0.75F})
                    sum += brightness(
                        trace(eye, static_cast<float>(x) + dx, static_cast<float>(y) + dy));
            }
            const auto sensor_noise = static_cast<float>(random() % 3);
            image(x, y) = static_cast<std::uint8_t>(sum / 4 + sensor_noise);
        }
    }
    return image;
}

}  // namespace

Pair render_scene() {
    std::mt19937 random(1);
    return {photograph(0, random), photograph(baseline_metres, random)};
}

float true_disparity(int x, int y) {
    const float depth = trace(0, static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F).z;
    return depth == sky_depth ? 0 : focal_pixels * baseline_metres / depth;
}

}  // namespace stereo
