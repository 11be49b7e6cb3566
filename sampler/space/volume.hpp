// Fills a box or a solid, under a density and a mask if there are any.
#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <utility>

#include "sampler/pattern/cube_root.hpp"
#include "sampler/space/bed.hpp"
#include "sampler/space/domains/region.hpp"
#include "sampler/space/picks.hpp"
#include "sampler/space/space_job.hpp"

namespace dartfield::detail::space {

/// Of a cell, in units. Wider ones have more points around them, and narrower ones fewer pixels to
/// share those. Under a density, a cell must be as wide as the largest size at level 0.
inline constexpr double uniform_cell_side = 1.2;
inline constexpr double varied_cell_side = 2;

/// For `find_roots`.
struct Octree {
    static constexpr int dimension = 3;
    static constexpr int weight = 128;

    Grid grid;
    Region region;
    Voxels density;
    /// The density at size 1.
    double peak;
    float most_size;

    DARTFIELD_RULE static BinId id_of(const Root& node) { return {node.at, node.level}; }

    [[nodiscard]] DARTFIELD_RULE Block bounds(const Root& node) const {
        return grid.bounds(id_of(node));
    }

    [[nodiscard]] DARTFIELD_RULE double sure_roots(const Root& node) const {
        const auto cells = [&](int axis) -> double {
            return grid.cells_of(id_of(node), axis).size();
        };
        return node.fit == Fit::inside ? cells(0) * cells(1) * cells(2) : 0;
    }

    [[nodiscard]] DARTFIELD_RULE Root judge(Root node) const {
        if (density.exist()) {
            const double most = density.range_in(bounds(node)).most;
            if (most == 0) return {node.at, 1, node.level, Fit::outside};
            node.size = size_for(cube_root(std::min(peak / most, 1e30)), most_size);
        }
        if (node.fit != Fit::inside) node.fit = region.fit(grid.rounded(bounds(node)));
        return node;
    }

    [[nodiscard]] DARTFIELD_RULE unsigned children(const Root& node) const {
        const auto is_cut = [&](int axis) {
            return grid.cells_of(id_of(node), axis).size() <= 1 << (node.level - 1);
        };
        return (is_cut(0) ? 0x55 : 0xff) & (is_cut(1) ? 0x33 : 0xff) & (is_cut(2) ? 0x0f : 0xff);
    }
};

/// As picks.hpp has it.
struct VolumeReader {
    Bins bins;
    Cubes cubes;
    Voxels density;
    double peak;
    /// Half-open.
    Block box;

    [[nodiscard]] DARTFIELD_RULE Vector place(const Pick& pick) const {
        return place_of(bins.grid, bins.id(pick.bin), pick.site);
    }
    [[nodiscard]] DARTFIELD_RULE double size(const Pick& pick) const {
        return cubes.size_of(pick.bin);
    }
    [[nodiscard]] DARTFIELD_RULE double share_at(Vector point) const {
        return density.value(density.voxel(point)) / peak;
    }
    [[nodiscard]] DARTFIELD_RULE double spacing(const Pick& pick) const {
        return 1 / cube_root(share_at(place(pick)));
    }

    [[nodiscard]] DARTFIELD_RULE bool is_kept(const Pick& pick) const {
        const Vector point = place(pick);
        for (int axis = 0; axis < 3; ++axis) {
            if (point[axis] < box.low[axis] || point[axis] >= box.high[axis]) return false;
        }
        if (!density.exist()) return true;
        const std::uint64_t key =
            cubes.frame(bins, pick.bin).key + (pick.site & (straddles_flag - 1)) * golden_step;
        return wins_thinning(key, share_at(point) * size(pick) * size(pick) * size(pick));
    }

    DARTFIELD_RULE static void describe(const Pick& /*pick*/, const Table& /*table*/,
                                        Index /*index*/) {}
};

/// Everything is public because nvcc allows device lambdas only in public functions.
template <typename Executor>
struct Volume {
    static constexpr int dimension = 3;
    static constexpr const char* no_room_remedy =
        "check that the box, the solid, its inset and the maps leave some volume";

    /// The points at one radius, and what their reader needs.
    struct Crop {
        BinStorage bins{};
        Array<float> sizes{};
        VolumeReader reader{};
        Array<Pick> picks{};
    };

    Volume(Executor& its_executor, const SpaceJob& its_job)
        : executor(its_executor), job(its_job), options(job.options()) {
        if (const auto* const solid = std::get_if<Solid>(&job.domain())) {
            interior = load_interior(executor, *solid);
            const Block bounds = interior->mesh.extent.bounds;
            if (!solid->box && std::ranges::min(bounds.sides()) == 0)
                throw InvalidRequest("the mesh is flat, so it has no inside: sample its surface");
            box = solid->box.value_or(Box3{bounds.low, bounds.high});
            region.interior = interior->view;
            is_estimate_sure = !solid->box && solid->inset == 0 && interior->volume > 0;
        } else {
            box = std::get<Box3>(job.domain());
        }
        if (options.mask) mask = load_voxels(executor, *options.mask, MapUse::mask, box);
        if (options.density)
            density = load_voxels(executor, *options.density, MapUse::density, box);
        region.mask = mask.view;
        if (interior) crop_box(interior->mesh.extent.bounds);
        is_estimate_sure &=
            int{interior.has_value()} + int{mask.view.exist()} + int{is_varied()} < 2;
    }

    /// Unless that would leave nothing.
    void crop_box(const Block& to) {
        Box3 both = box;
        for (int axis = 0; axis < 3; ++axis) {
            both.low[axis] = std::max(both.low[axis], to.low[axis]);
            both.high[axis] = std::min(both.high[axis], to.high[axis]);
            if (both.low[axis] >= both.high[axis]) return;
        }
        box = both;
    }

    [[nodiscard]] bool is_varied() const { return density.view.exist(); }
    [[nodiscard]] bool is_empty() const {
        return (is_varied() && density.most == 0) || (mask.view.exist() && mask.most == 0);
    }
    [[nodiscard]] Block bounds() const { return {box.low, box.high}; }
    [[nodiscard]] double most_density() const { return is_varied() ? density.most : 1; }
    /// Of the estimate.
    [[nodiscard]] double bias() const { return region.is_whole() && !is_varied() ? 3e-4 : 3e-3; }

    /// The mean over seeds, were there no fixed points.
    [[nodiscard]] double expected(double radius) const {
        radius /= cube_root(most_density() * density.mean);
        const double of_box = expected_count(box, options.boundary, radius);
        if (!interior || interior->volume == 0) return mask.mean * of_box;
        // The inset and the walls' extra room both move the surface.
        const double area = interior->mesh.area;
        const double inner =
            interior->volume / (1 + area * region.interior.inset / interior->volume);
        const double of_solid =
            (points_per_volume * inner / radius + points_per_wall * area) / radius / radius;
        return mask.mean * std::min(of_solid + 0.5, of_box);
    }

    /// A bin for every cell, each with its one root.
    [[nodiscard]] Bed whole_bed(const Grid& grid) {
        Bed bed{dense_bins(grid), {}, {}};
        const Index count = bed.bins.view.count;
        bed.empty_list = {{executor, count}, {executor, count}};
        executor.for_each(count, [list = bed.empty_list.view()] DARTFIELD_KERNEL(Index bin) {
            list.bins[bin] = {bin, bin, 1};
            list.pixels[bin] = 0;
        });
        return bed;
    }

    [[nodiscard]] Roots roots_of(const Octree& tree) {
        const Root top{{0, 0, 0},
                       1,
                       static_cast<std::uint8_t>(tree.grid.whole().level),
                       region.is_whole() ? Fit::inside : Fit::straddles};
        const double points_per_root = is_varied() ? 1
                                                   : points_per_volume * uniform_cell_side *
                                                         uniform_cell_side * uniform_cell_side;
        return find_roots(executor, tree, tree.grid, upload<Root>(executor, {&top, 1}), is_varied(),
                          [&](double nodes, double least_roots) {
                              const double roots =
                                  is_varied() ? nodes : std::max(nodes, least_roots);
                              job.check_size(points_per_root * roots, Executor::is_device);
                          });
    }

    /// Bins for the roots alone, unless a bin for every cell costs less than their links would.
    [[nodiscard]] Bed partial_bed(const Grid& grid, const Array<Root>& roots,
                                  const FixedBalls& fixed, Array<float>& sizes) {
        const Array<BinId> ids(executor, roots.size());
        executor.for_each(roots.size(),
                          [roots = roots.data(), ids = ids.data()] DARTFIELD_KERNEL(Index index) {
                              ids[index] = Octree::id_of(roots[index]);
                          });
        const Sorted sorted = sort_by_bin(executor, grid, ids, is_varied() ? top_root_level : 0);
        const BinRuns runs(ids, sorted);
        const bool is_dense =
            !is_varied() && grid.cell_count() < std::min(16.0 * runs.count, 0x1p31);
        Bed bed{is_dense ? dense_bins(grid) : bins_for(executor, grid, runs, fixed.runs()), {}, {}};
        bed.empty_list = open_bins(executor, bed.bins.view, runs);
        if (is_varied()) sizes = {executor, bed.bins.view.count};
        executor.for_each(runs.count, [=, list = bed.empty_list.view(), roots = roots.data(),
                                       sizes = sizes.data()] DARTFIELD_KERNEL(Index run) {
            const Root& root = roots[runs.order[run]];
            list.pixels[run] = root.fit == Fit::inside ? 0 : straddles_flag;
            if (sizes != nullptr) sizes[list.bins[run].bin] = root.size;
        });
        return bed;
    }

    [[nodiscard]] Crop sow(const Sowing& sowing) {
        const Grid grid = fill_box({box, options.boundary, job.precision(), sowing.least_radius,
                                    is_varied() ? varied_cell_side : uniform_cell_side});
        const float most_size = is_varied() ? sowing.most_size : 1;
        const bool is_whole = region.is_whole() && !is_varied();
        Roots roots{};
        if (is_whole) {
            job.check_size(grid.cell_count(), Executor::is_device);
        } else {
            roots = roots_of({grid, region, density.view, sowing.peak, most_size});
            if (roots.list.size() == 0) return {};
        }
        Crop crop;
        FixedBalls fixed = bin_fixed(executor, grid, sowing.fixed, roots.grader, most_size);
        Bed bed = is_whole ? whole_bed(grid) : partial_bed(grid, roots.list, fixed, crop.sizes);
        const Bins bins = bed.bins.view;
        bed.points =
            store_for(executor, bins, fixed,
                      static_cast<double>(bed.empty_list.bins.size()) * (is_varied() ? 10 : 3));
        roots = {};
        fixed = {};

        const Cubes cubes = Cubes::in(grid, options.seed, crop.sizes.data());
        SolveRequest request{.bins = bins,
                             .sides = {},
                             .swell = is_varied() ? Swell{8, 4.6, 1.4} : Swell{8, 2.5, 1},
                             .checkpoint = sowing.checkpoint,
                             .last_round = sowing.last_round};
        const SlabStorage slabs = make_slabs(executor, region.interior, bins, bed.empty_list);
        if (!region.is_whole()) {
            request.trim = [&](const SpaceRound& state, const Totals& totals) {
                trim_to(executor, region, slabs.view(), state, totals);
            };
        }
        solve(executor, cubes, std::move(bed.empty_list), bed.points, request);
        crop.reader = {bins, cubes, density.view, sowing.peak, bounds()};
        crop.picks = pick_points(executor, bed.points, bins.count);
        if (is_varied() || options.boundary == Boundary::open)
            crop.picks = kept_picks(executor, crop.reader, crop.picks);
        crop.bins = std::move(bed.bins);
        return crop;
    }

    Executor& executor;
    const SpaceJob& job;
    const Options& options;
    Box3 box;
    std::optional<InteriorStorage> interior;
    VoxelStorage mask;
    VoxelStorage density;
    Region region;
    /// If not, there may be far fewer points than `expected` says.
    bool is_estimate_sure = true;
};

}  // namespace dartfield::detail::space
