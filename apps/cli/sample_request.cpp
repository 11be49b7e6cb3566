#include "apps/cli/sample_request.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string_view>
#include <utility>

#include "apps/cli/point_files.hpp"

namespace dartfield::cli {
namespace {

/// Their bounds, unless the unit square or cube is plainly what they were made for.
template <std::size_t Dimension>
BoxOf<Dimension> box_of_fixed(const std::vector<std::array<double, Dimension>>& fixed) {
    const auto is_in_unit_box = [](const auto& point) {
        return std::ranges::min(point) >= 0 && std::ranges::max(point) <= 1;
    };
    if (2 * std::ranges::count_if(fixed, is_in_unit_box) >= std::ssize(fixed)) return {};
    const auto box = closed_bounds(fixed);
    return has_room(box) ? box : BoxOf<Dimension>{};
}

std::optional<Map> first_map(const Options& options) {
    if (options.density) return options.density;
    return options.spacing ? options.spacing : options.mask;
}

Box3 voxel_box(const Map& map) {
    const auto [width, height] = pixel_box(map).high;
    return {.high = {width, height, static_cast<double>(map.layers)}};
}

/// The first that is given of the options that only the plane has, or nothing.
std::string_view plane_option(const SampleCommand& command) {
    if (command.polygon) return "--polygon";
    if (!command.options.classes.empty()) return "--class";
    if (command.class_distances) return "--class-distances";
    if (!command.spacing.empty()) return "--spacing";
    return command.density.size() > 1 ? "a second --density" : "";
}

void refuse_plane_options(const SampleCommand& command) {
    if (const std::string_view option = plane_option(command); !option.empty()) {
        throw InvalidRequest(
            fmt::format("{} works only in 2D, and the domain is 3D: drop it", option));
    }
    if (command.domain.mesh && command.mask) {
        throw InvalidRequest(
            "--mesh takes no --mask: give --density, with 0 at the vertices to keep clear");
    }
}

}  // namespace

void refuse_radius_with_count(const Options& options) {
    if (options.radius && options.count) {
        throw InvalidRequest("--radius and --count both set the spacing: give only one");
    }
}

bool sets_spacing(const SampleCommand& command) {
    const Options& options = command.options;
    return options.radius || options.count || !options.classes.empty() || !command.spacing.empty();
}

Box2 pixel_box(const Map& map) {
    return {.high = {static_cast<double>(map.width), static_cast<double>(map.height)}};
}

SampleRequest::SampleRequest(const SampleCommand& command, bool may_be_in_space)
    : options_(command.options), box_(command.domain.box) {
    validate(command.domain, options_.boundary);
    if (is_in_space(command.domain)) refuse_plane_options(command);

    // First, because it alone may be empty: if two options name standard input, the other fails.
    io::PointCloud fixed;
    if (command.fixed) fixed = io::read_points(*command.fixed, options_.threads);
    if (command.polygon) {
        polygon_ = io::read_polygon(*command.polygon);
        options_.polygon = polygon_.rings();
    }
    if (!command.domain.mesh) read_maps(command);
    if (command.class_distances) {
        options_.class_distances = io::read_distances(*command.class_distances);
    }

    if (is_in_space(command.domain) || (may_be_in_space && shows_space(command, fixed))) {
        settle_in_space(command, fixed);
    } else {
        settle_in_plane(command, std::move(fixed));
    }
}

void SampleRequest::read_maps(const SampleCommand& command) {
    const auto read = [&](std::span<const std::filesystem::path> paths, io::MapUse use,
                          io::Image& image) {
        image = is_in_space(command.domain) ? io::read_volume(paths.front(), use)
                                            : io::read_map_layers(paths, use);
        return image.map();
    };
    if (!command.density.empty()) {
        options_.density = read(command.density, io::MapUse::density, density_);
    }
    if (!command.spacing.empty()) {
        options_.spacing = read(command.spacing, io::MapUse::spacing, spacing_);
    }
    if (command.mask) options_.mask = read({&*command.mask, 1}, io::MapUse::mask, mask_);
}

bool SampleRequest::shows_space(const SampleCommand& command, const io::PointCloud& fixed) const {
    if (box_ || !plane_option(command).empty()) return false;
    if (options_.density && options_.mask && (density_.layers > 1) != (mask_.layers > 1)) {
        throw InvalidRequest(
            "one of --density and --mask is a volume, and the other is 2D: give two of a kind");
    }
    const std::optional<Map> map = first_map(options_);
    return map ? map->layers > 1 : !is_flat(fixed);
}

void SampleRequest::settle_in_plane(const SampleCommand& command, io::PointCloud fixed) {
    if (command.fixed) fixed_ = in_plane(std::move(fixed), *command.fixed);
    options_.fixed = fixed_;
    if (box_) return;
    if (command.polygon) {
        box_ = bounds(options_.polygon);
    } else {
        const std::optional<Map> map = first_map(options_);
        box_ = map ? pixel_box(*map) : box_of_fixed(fixed_);
    }
}

void SampleRequest::settle_in_space(const SampleCommand& command, const io::PointCloud& fixed) {
    if (command.fixed) fixed_3d_ = in_space(fixed, *command.fixed);
    options_.fixed_3d = fixed_3d_;
    DomainOptions domain = command.domain;
    if (!is_in_space(domain)) {
        const std::optional<Map> map = first_map(options_);
        domain.box = box_ = map ? voxel_box(*map) : box_of_fixed(fixed_3d_);
    }
    space_.emplace(domain);
    if (domain.mesh && !command.density.empty()) space_->read_density(command.density.front());
}

}  // namespace dartfield::cli
