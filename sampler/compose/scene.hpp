// A request's polygon, maps and fixed points, in an executor's memory, and the region that they and
// the classes so far leave for the next class.
#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>
#include <vector>

#include "sampler/compose/layer.hpp"
#include "sampler/field/field.hpp"
#include "sampler/fill.hpp"
#include "sampler/job.hpp"
#include "sampler/region/bin_disks.hpp"
#include "sampler/region/bin_edges.hpp"
#include "sampler/region/rings.hpp"
#include "sampler/region/survey.hpp"
#include "sampler/tiles/patches.hpp"

namespace dartfield::detail {

/// A map that the executor can read.
struct LoadedMap {
    Map map;
    MapUse use;
    Array<std::byte> storage;
};

template <typename Executor>
std::optional<LoadedMap> load_map(Executor& executor, const std::optional<Map>& map, MapUse use,
                                  std::size_t class_count) {
    if (!map) return std::nullopt;
    LoadedMap loaded{{}, use, {}};
    loaded.map = executor.import(*map, loaded.storage);
    check_layout(loaded.map, use, class_count);
    return loaded;
}

/// Where one class may go, at one radius.
struct Ground {
    OutlineStorage outline{};
    ObstacleStorage obstacles{};
    Region region{};
};

/// What obstacles need to know of the points that are about to be placed.
struct Newcomers {
    /// The radius that their distances to others go by.
    double radius;
    /// Their least distance among themselves.
    double unit;
    /// Unless it is 0, their radius varies, and is `radius * least_factor` at size 1.
    double least_factor = 0;
    float most_size = 1;
    /// Set if that is by a density map.
    const Field* graded = nullptr;
    /// Those of their own class that are there already, and the radius that they are spread to.
    const Layer* own = nullptr;
    double own_radius = 0;
};

/// How the disk around an existing point is made.
struct DiskMaker {
    /// Between two points whose factors are 1, in the newcomers' least distances.
    double distance;
    /// A newcomer's factor for each of its size, if it has one.
    double factor_per_size;
    /// For the rounding of a periodic image.
    double allowance;

    /// A factor is a point's radius over that of its class.
    [[nodiscard]] DARTFIELD_RULE Disk around(Point2<double> centre, double factor) const {
        // Rounded up to floats, and small enough to be squared.
        const auto safe = [](double reach) {
            return static_cast<float>(std::min(reach * (1 + 0x1p-21), 0x1p60));
        };
        if (factor_per_size == 0) return {centre, {safe(distance + allowance), 0}};
        return {
            centre,
            {safe(0.5 * distance * factor + allowance), safe(0.5 * distance * factor_per_size)}};
    }
};

/// Everything is public because nvcc allows device lambdas only in public functions.
template <typename Executor>
struct Scene {
    Scene(Executor& its_executor, const Job& its_job)
        : executor(its_executor),
          job(its_job),
          options(job.options()),
          box{job.request().box.low, job.request().box.high},
          path(join_rings(options.polygon, job.request().box)),
          vertices(upload<Point2<double>>(executor, path.vertices)),
          fixed(upload(executor, options.fixed)),
          mask(load_map(executor, options.mask, MapUse::mask, options.classes.size())),
          map(options.density
                  ? load_map(executor, options.density, MapUse::density, options.classes.size())
                  : load_map(executor, options.spacing, MapUse::spacing, options.classes.size())) {}

    /// Reads the layers of the maps that serve the next class.
    void begin_class() {
        const auto index = static_cast<int>(layers.size());
        if (mask && (index == 0 || mask->map.layers > 1)) {
            static_cast<void>(check_values(executor, mask->map, MapUse::mask, index));
            const Texels texels = layer_of(mask->map, index, job.request().box);
            mask_sums = sum_mask(executor, texels);
            mask_view = {mask_sums.data(), texels.stretch};
        }
        if (!map) return;
        const bool is_new = index == 0 || map->map.layers > 1;
        if (is_new) extremes = check_values(executor, map->map, map->use, index);
        const double peak =
            map->use == MapUse::density ? peak_density(job.goal(index).radius) : extremes.least;
        if (!is_new && peak == intensity->peak) return;
        intensity = {layer_of(map->map, index, job.request().box), map->use, peak};
        mean = extremes.most > 0 ? mean_intensity(executor, *intensity) : 0;
    }

    /// A map may be so faint that its least radius would not fit in the box. The points are then
    /// thrown more densely than it asks, and thinned.
    [[nodiscard]] double peak_density(double radius) const {
        const double room = options.boundary == Boundary::periodic
                                ? std::min(box.side(0), box.side(1))
                                : std::max(box.side(0), box.side(1));
        return std::min(std::max(extremes.most, (1 + 0x1p-40) * (radius / room) * (radius / room)),
                        1.0);
    }

    [[nodiscard]] bool has_shape() const { return mask || !options.polygon.empty(); }
    [[nodiscard]] bool has_obstacles() const { return fixed.size() > 0 || !layers.empty(); }

    /// All that is sampled: an open window has its margin too.
    [[nodiscard]] Rect area(double unit) const {
        return options.boundary == Boundary::open
                   ? box.widened((batch_margin + 2 * patch_side) * unit)
                   : box;
    }

    /// The polygon and the mask, for points that are at least `unit` apart.
    [[nodiscard]] Ground shape(double unit) const {
        Ground ground;
        ground.region.mask = mask_view;
        if (options.polygon.empty()) return ground;
        // As on the lattice, every radius that spans a hard box is alike.
        if (options.boundary == Boundary::hard) unit = std::min(unit, box.side(0) + box.side(1));
        const double usual = unit / std::sqrt(mean);
        ground.outline =
            bin_edges(executor, {.path = path,
                                 .vertices = vertices.data(),
                                 .area = area(unit),
                                 .least_radius = unit,
                                 .usual_radius = usual,
                                 .points = job.polygon_share(path.area) * (box.side(0) / usual) *
                                           (box.side(1) / usual)});
        ground.region.outline = ground.outline.view;
        return ground;
    }

    /// The points that the shape and the map give, as a share of those of the plain box at the
    /// least radius. `points` is roughly how many, and sets the effort.
    [[nodiscard]] double measure(const Region& region, double points) const {
        if (!region.has_shape()) return mean;
        const double side = 0x1p-40 * std::max(box.side(0), box.side(1));
        const auto enough = static_cast<std::size_t>(std::clamp(points / 1024, 8.0, 8192.0));
        const Survey found = survey(executor, region, {box, box.low, {side, side}, 0}, enough);
        if (found.plots.size() == 0) return 0;
        const double plot = found.grid.side[0] / box.side(0) * (found.grid.side[1] / box.side(1));
        const double weight = weigh(executor, region, found, intensity);
        // What every probe has missed is thin or faint, but may be there all the same.
        return std::min(
            mean,
            plot * (weight > 0 ? weight : mean * static_cast<double>(found.plots.size()) / 64));
    }

    void add_obstacles(Ground& ground, const Newcomers& newcomers, double inflation) const {
        std::vector<std::pair<const Layer*, double>> earlier;
        for (std::size_t index = 0; index < layers.size(); ++index) {
            const double distance = job.class_distance(index, layers.size());
            if (distance > 0) earlier.emplace_back(&layers[index], distance);
        }
        if (newcomers.own != nullptr) earlier.emplace_back(newcomers.own, newcomers.own_radius);
        std::size_t count = fixed.size();
        for (const auto& source : earlier) count += source.first->count;
        ground.obstacles = {};
        ground.region.obstacles = {};
        if (count == 0) return;

        const DiskArea reachable{area(newcomers.unit), options.boundary == Boundary::periodic,
                                 newcomers.unit, newcomers.most_size};
        const auto maker_for = [&](double distance) {
            return DiskMaker{distance / newcomers.unit, newcomers.least_factor,
                             reachable.is_periodic ? inflation / newcomers.unit : 0};
        };
        Array<Disk> disks(executor, count);
        add_fixed_disks(disks.data(), maker_for(newcomers.radius), reachable, newcomers.graded);
        Disk* next = disks.data() + fixed.size();
        for (const auto& source : earlier) {
            const Layer& layer = *source.first;
            executor.for_each(layer.count, [=, maker = maker_for(source.second),
                                            points = layer.points(), radii = layer.radii(),
                                            radius = layer.radius] DARTFIELD_KERNEL(Index point) {
                next[point] = maker.around(points.point(point),
                                           radii.data == nullptr ? 1 : radii.get(point) / radius);
            });
            next += layer.count;
        }
        ground.obstacles = bin_disks(executor, reachable, std::move(disks));
        ground.region.obstacles = ground.obstacles.view;
    }

    /// A fixed point has the radius that a new one would have there, or else the least.
    void add_fixed_disks(Disk* disks, DiskMaker maker, DiskArea reachable,
                         const Field* graded) const {
        executor.for_each(
            fixed.size(),
            [=, points = fixed.data(), field = graded != nullptr ? *graded : Field{},
             spacing = options.spacing ? *intensity : Intensity{}] DARTFIELD_KERNEL(Index index) {
                const Point2<double> place = reachable.wrapped(points[index]);
                double factor =
                    field.values != nullptr ? field.at(place) * maker.factor_per_size : 1;
                if (spacing.texels.first != nullptr) factor = spacing.texels.at(place);
                disks[index] =
                    maker.around(points[index], factor < HUGE_VAL ? factor : spacing.peak);
            });
    }

    Executor& executor;
    const Job& job;
    const Options& options;
    Rect box;
    Path path;
    Array<Point2<double>> vertices;
    Array<Point2<double>> fixed;
    std::optional<LoadedMap> mask;
    /// The density or the spacing.
    std::optional<LoadedMap> map;
    /// The classes that have been placed.
    std::vector<Layer> layers;

    // Of the class that is being placed.
    Array<std::uint32_t> mask_sums;
    Mask mask_view;
    std::optional<Intensity> intensity;
    Extremes extremes;
    /// The mean intensity.
    double mean = 1;
};

}  // namespace dartfield::detail
