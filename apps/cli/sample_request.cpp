#include "apps/cli/sample_request.hpp"

#include <algorithm>
#include <span>

#include "apps/cli/plane_points.hpp"

namespace dartfield::cli {
namespace {

/// Their bounds, unless the unit square is plainly what they were made for.
Box2 box_of_fixed(std::span<const Point2<double>> fixed) {
    const auto is_in_unit_square = [](Point2<double> point) {
        return std::min(point[0], point[1]) >= 0 && std::max(point[0], point[1]) <= 1;
    };
    if (2 * std::ranges::count_if(fixed, is_in_unit_square) >= std::ssize(fixed)) return {};
    Box2 box{fixed.front(), fixed.front()};
    for (const auto [x, y] : fixed) {
        box = {{std::min(box.low[0], x), std::min(box.low[1], y)},
               {std::max(box.high[0], x), std::max(box.high[1], y)}};
    }
    return box.low[0] < box.high[0] && box.low[1] < box.high[1] ? box : Box2{};
}

Box2 default_box(const Options& options) {
    if (!options.polygon.empty()) return bounds(options.polygon);
    for (const std::optional<Map>& map : {options.density, options.spacing, options.mask}) {
        if (map) return pixel_box(*map);
    }
    return box_of_fixed(options.fixed);
}

}  // namespace

void refuse_radius_with_count(const Options& options) {
    if (options.radius && options.count) {
        throw InvalidRequest("--radius and --count both set the spacing: give only one");
    }
}

Box2 pixel_box(const Map& map) {
    return {.high = {static_cast<double>(map.width), static_cast<double>(map.height)}};
}

SampleRequest::SampleRequest(const SampleCommand& command) : options_(command.options) {
    // First, because it alone may be empty: if two options name standard input, the other fails.
    if (command.fixed) {
        fixed_ = read_plane_points(*command.fixed, options_.threads);
        options_.fixed = fixed_;
    }
    if (command.polygon) {
        polygon_ = io::read_polygon(*command.polygon);
        options_.polygon = polygon_.rings();
    }
    if (!command.density.empty()) {
        density_ = io::read_map_layers(command.density, io::MapUse::density);
        options_.density = density_.map();
    }
    if (!command.spacing.empty()) {
        spacing_ = io::read_map_layers(command.spacing, io::MapUse::spacing);
        options_.spacing = spacing_.map();
    }
    if (command.mask) {
        mask_ = io::read_map(*command.mask, io::MapUse::mask);
        options_.mask = mask_.map();
    }
    if (command.class_distances) {
        options_.class_distances = io::read_distances(*command.class_distances);
    }
    box_ = command.box ? *command.box : default_box(options_);
}

}  // namespace dartfield::cli
