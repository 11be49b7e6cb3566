#include "sampler/validate.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "dartfield/error.hpp"
#include "sampler/maps/layout.hpp"
#include "sampler/text.hpp"

namespace dartfield::detail {
namespace {

constexpr std::size_t max_fixed = 300'000'000;

void check_radius(double radius, const std::string& what) {
    if (std::isfinite(radius) && radius > 0) return;
    throw InvalidRequest(what + " is " + exact_text(radius) + ": give a finite number above 0");
}

void check_spacing(const Options& options) {
    if (options.radius && options.count) {
        throw InvalidRequest("both a radius and a count are given: give one of them");
    }
    if ((options.radius || options.count) && !options.classes.empty()) {
        throw InvalidRequest("classes have their own radii and counts: give no others");
    }
    if (!options.radius && !options.count && options.classes.empty() && !options.spacing) {
        throw InvalidRequest("nothing sets the spacing: give a radius or a count");
    }
    if (options.radius) check_radius(*options.radius, "the radius");
    if (options.count == 0) throw InvalidRequest("the count is 0: give 1 or more");
}

[[noreturn]] void refuse_distance(std::size_t row, std::size_t column, double distance,
                                  const std::string& remedy) {
    const std::string pair =
        row == column ? "within class " + std::to_string(row)
                      : "between classes " + std::to_string(row) + " and " + std::to_string(column);
    throw InvalidRequest("the distance " + pair + " is " + exact_text(distance) + remedy);
}

void check_classes(const Options& options) {
    const std::size_t count = options.classes.size();
    if (count > max_classes) {
        throw InvalidRequest("there are " + std::to_string(count) + " classes: give at most " +
                             std::to_string(max_classes));
    }
    for (std::size_t index = 0; index < count; ++index) {
        const std::string name = "class " + std::to_string(index);
        check_radius(options.classes[index].radius, "the radius of " + name);
        if (options.classes[index].count == 0)
            throw InvalidRequest("the count of " + name + " is 0: give 1 or more");
    }
    const std::vector<double>& table = options.class_distances;
    if (!table.empty() && table.size() != count * count) {
        throw InvalidRequest("the table of distances has " + std::to_string(table.size()) +
                             " entries, and the number of classes is " + std::to_string(count) +
                             ": give a row and a column for each class");
    }
    for (std::size_t index = 0; index < table.size(); ++index) {
        const std::size_t row = index / count;
        const std::size_t column = index % count;
        const auto refuse = [&](const std::string& remedy) {
            refuse_distance(row, column, table[index], remedy);
        };
        if (!std::isfinite(table[index]) || table[index] < 0)
            refuse(": give a finite number, 0 or more");
        const double other =
            row == column ? options.classes[row].radius : table[column * count + row];
        if (table[index] == other || row < column) continue;
        refuse((row == column ? ", but its radius is " : ", but the other way it is ") +
               exact_text(other) + ": make them equal");
    }
}

void check_maps(const Options& options, int dimension) {
    if (options.density && options.spacing) {
        throw InvalidRequest("both a density map and a spacing map are given: give one of them");
    }
    const auto check = [&](const std::optional<Map>& map, MapUse use) {
        if (map && dimension == 3) check_volume_layout(*map, use);
        if (map && dimension == 2) check_layout(*map, use, options.classes.size());
    };
    check(options.density, MapUse::density);
    check(options.spacing, MapUse::spacing);
    check(options.mask, MapUse::mask);

    const bool is_varied = options.density || options.spacing;
    if (options.boundary == Boundary::open &&
        (is_varied || options.mask || !options.classes.empty())) {
        throw InvalidRequest("an open box takes no map and no classes: make it hard or periodic");
    }
    if (options.backend == Backend::raster && is_varied) {
        throw InvalidRequest(
            "the raster backend draws disks of one radius, so it takes no density or spacing map: "
            "use cuda, cpu or auto");
    }
    if (options.backend == Backend::cpu && has_device_map(options)) {
        throw InvalidRequest("the cpu backend cannot read a map on the device: use cuda or auto");
    }
}

template <std::size_t Dimension>
void check_fixed(std::span<const std::array<double, Dimension>> fixed) {
    if (fixed.size() > max_fixed) {
        throw InvalidRequest("there are " + std::to_string(fixed.size()) +
                             " fixed points: give at most " + std::to_string(max_fixed));
    }
    for (const std::array<double, Dimension>& point : fixed) {
        if (std::ranges::all_of(point, [](double value) { return std::isfinite(value); })) continue;
        throw InvalidRequest("fixed point " + std::to_string(&point - fixed.data()) + " is " +
                             point_text(point) + ": give finite coordinates");
    }
}

void check_machine(const Options& options) {
    if (options.device && *options.device < 0) {
        throw InvalidRequest("the device is " + std::to_string(*options.device) +
                             ": give 0 or more");
    }
    if (options.device && options.backend == Backend::cpu) {
        throw InvalidRequest("the cpu backend uses no CUDA device: name only one of them");
    }
    if (options.stream != nullptr && options.backend == Backend::cpu) {
        throw InvalidRequest("the cpu backend uses no CUDA stream: name only one of them");
    }
    if (options.threads < 0) {
        throw InvalidRequest("the number of threads is " + std::to_string(options.threads) +
                             ": give 1 or more, or 0 for every core");
    }
}

/// What a refusal says of an option, or null if it is not given.
const char* objection_to(const Options& options, Option option) {
    const auto said_if = [](bool is_given, const char* text) { return is_given ? text : nullptr; };
    switch (option) {
        case Option::classes:
            return said_if(!options.classes.empty() || !options.class_distances.empty(),
                           "classes: give a radius or a count");
        case Option::boundary:
            return said_if(options.boundary != Boundary::hard,
                           "periodic or open boundary: leave it hard");
        case Option::polygon:
            return said_if(!options.polygon.empty(), "polygon: leave it out");
        case Option::mask:
            return said_if(options.mask.has_value(), "mask: leave it out");
        case Option::density:
            return said_if(options.density.has_value(), "density map: leave it out");
        case Option::spacing:
            return said_if(options.spacing.has_value(), "spacing map: give a radius or a count");
        case Option::fixed:
            return said_if(!options.fixed.empty(), "fixed points in 2D: leave them out");
        case Option::fixed_3d:
            return said_if(!options.fixed_3d.empty(), "fixed points in 3D: leave them out");
        case Option::raster:
            return said_if(options.backend == Backend::raster,
                           "raster backend: use cuda, cpu or auto");
    }
    return nullptr;
}

}  // namespace

void refuse_options(const Options& options, const std::string& subject,
                    std::initializer_list<Option> refused) {
    for (const Option option : refused) {
        if (const char* const objection = objection_to(options, option))
            throw InvalidRequest(subject + " takes no " + objection);
    }
}

bool has_device_map(const Options& options) {
    const auto is_there = [](const std::optional<Map>& map) { return map && is_on_device(*map); };
    return is_there(options.density) || is_there(options.spacing) || is_there(options.mask);
}

void refuse_room(const std::string& count, std::uint64_t capacity) {
    throw InvalidRequest(count + " points do not fit in room for " + std::to_string(capacity) +
                         ": size the buffer with count_bound");
}

void validate(const Options& options, int dimension) {
    check_spacing(options);
    check_classes(options);
    check_maps(options, dimension);
    check_fixed(options.fixed);
    check_fixed(options.fixed_3d);
    check_machine(options);
}

}  // namespace dartfield::detail
