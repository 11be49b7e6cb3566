#include "bench/scenes.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>

#include "dartfield/dartfield.hpp"

namespace dartfield::bench {
namespace {

/// For points that fill this share of the square.
double radius_for(double points, double share) {
    return std::sqrt(0.6965 * share / points);
}

/// Returns the map's mean.
template <typename Level>
double paint(Scene& scene, std::optional<Map>& map, Level level) {
    constexpr int side = 2048;
    std::minstd_rand noise(1);
    double sum = 0;
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const double rings = std::fmod(std::hypot(x - 800.0, y - 1100.0), 300) / 300;
            const double shade = 0.6 + 0.4 * std::sin(0.004 * x) * std::cos(0.003 * y);
            sum += scene.bytes.emplace_back(
                level(240 * rings * shade + static_cast<double>(noise() % 12)));
        }
    }
    map = {.data = scene.bytes.data(), .width = side, .height = side, .texel = Texel::u8};
    return sum / 255 / side / side;
}

Map halves(Scene& scene, float left, float right) {
    scene.floats = {left, right};
    return {.data = scene.floats.data(), .width = 2, .height = 1};
}

}  // namespace

void density_picture(Scene& scene, double points) {
    const auto level = [](double grey) { return static_cast<std::uint8_t>(grey); };
    scene.options.radius = radius_for(points, paint(scene, scene.options.density, level));
}

void masked_picture(Scene& scene, double points) {
    const auto level = [](double grey) -> std::uint8_t { return grey > 50 ? 255 : 0; };
    scene.options.radius = radius_for(points, paint(scene, scene.options.mask, level));
}

void density_cliff(Scene& scene, double points) {
    scene.options.density = halves(scene, 1, 1e-4F);
    scene.options.radius = radius_for(points, 0.5);
}

void spacing_cliff(Scene& scene, double points) {
    scene.options.spacing = halves(scene, 1, 100);
    scene.options.radius = radius_for(points, 0.5);
}

void coast(Scene& scene, double points) {
    constexpr int edges = 100'000;
    constexpr double mean_reach = 0.42;
    for (int index = 0; index < edges; ++index) {
        const double angle = 2 * std::numbers::pi * index / edges;
        double reach = mean_reach;
        for (int waves = 5; waves < edges / 10; waves *= 3)
            reach += std::sin(waves * (angle + waves)) / (waves + 40);
        scene.points.push_back({0.5 + reach * std::cos(angle), 0.5 + reach * std::sin(angle)});
    }
    scene.rings = {{scene.points}};
    scene.options.polygon = scene.rings;
    scene.options.radius = radius_for(points, std::numbers::pi * mean_reach * mean_reach);
}

void islands(Scene& scene, double points) {
    constexpr std::size_t count = 100;
    constexpr double share = 0.002;
    const double side = std::sqrt(share / count);
    for (std::size_t index = 0; index < count; ++index) {
        const double x = 0.99 * std::fmod(static_cast<double>(index) * std::numbers::phi, 1);
        const double y = 0.99 * static_cast<double>(index) / count;
        scene.points.insert(scene.points.end(),
                            {{x, y}, {x + side, y}, {x + side, y + side}, {x, y + side}});
    }
    for (std::size_t index = 0; index < count; ++index)
        scene.rings.push_back({std::span(scene.points).subspan(4 * index, 4)});
    scene.options.polygon = scene.rings;
    scene.options.radius = radius_for(points, share);
}

void around_fixed_points(Scene& scene, double points) {
    scene.options.radius = radius_for(points, 0.89);
    const Points<double> fixed = sample(
        {}, {.radius = 3 * *scene.options.radius, .seed = UINT64_MAX, .backend = Backend::cpu});
    scene.points.assign(fixed.begin(), fixed.end());
    scene.options.fixed = scene.points;
}

void three_classes(Scene& scene, double points) {
    const double least = radius_for(points, 0.25);
    scene.options.classes = {{8 * least}, {3 * least}, {least}};
}

void progressive_box(Scene& scene, double points) {
    scene.options.radius = radius_for(points, 1);
    scene.options.progressive = true;
}

}  // namespace dartfield::bench
