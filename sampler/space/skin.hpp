// Fills the surface of a mesh, under a density for each vertex if there is one.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <utility>

#include "sampler/parallel/reals.hpp"
#include "sampler/space/bed.hpp"
#include "sampler/space/domains/mesh.hpp"
#include "sampler/space/domains/squares.hpp"
#include "sampler/space/domains/voxels.hpp"
#include "sampler/space/picks.hpp"
#include "sampler/space/space_job.hpp"

namespace dartfield::detail::space {

/// A triangle's densities, at its corners in the order of its facet.
struct Shade {
    std::array<float, 3> corners;

    /// On the plane through them, which may be outside the triangle.
    [[nodiscard]] DARTFIELD_RULE double at(const Facet& facet, double x, double y) const {
        const double of_apex = y / facet.height;
        const double of_second = (x - of_apex * facet.apex) / facet.length;
        const double first = corners[0];
        return first + of_second * (corners[1] - first) + of_apex * (corners[2] - first);
    }
    [[nodiscard]] DARTFIELD_RULE bool is_like(const Shade& other) const {
        return corners[0] == other.corners[0] && corners[1] == other.corners[1] &&
               corners[2] == other.corners[2];
    }
    [[nodiscard]] DARTFIELD_RULE double most() const {
        return std::max({corners[0], corners[1], corners[2]});
    }
};

/// For `find_roots`.
struct Quadtree {
    static constexpr int dimension = 2;
    static constexpr int weight = 16;

    const Facet* facets;
    /// As in `Squares`.
    double pitch;
    /// Null if there is no density.
    const Shade* shades;
    /// The density at size 1.
    double peak;
    float most_size;

    /// Calls `action(x, y)` for the corners of the node's part of the rectangle around its
    /// triangle.
    template <typename Action>
    DARTFIELD_RULE void each_corner(const Root& node, Action action) const {
        const Square square = Square::of(facets, node, pitch);
        DARTFIELD_UNROLL
        for (int corner = 0; corner < 4; ++corner) {
            action(std::min((square.x + (corner & 1) * sites_per_cell) * square.pitch,
                            square.facet.length),
                   std::min((square.y + (corner >> 1) * sites_per_cell) * square.pitch,
                            square.facet.height));
        }
    }

    [[nodiscard]] DARTFIELD_RULE Block bounds(const Root& node) const {
        Block block;
        each_corner(node, [&](double x, double y) {
            block = block + Block::at(facets[node.at[2]].place(x, y));
        });
        return block;
    }

    [[nodiscard]] DARTFIELD_RULE Root judge(Root node) const {
        if (shades == nullptr) return node;
        const Shade shade = shades[node.at[2]];
        double most = 0;
        each_corner(node, [&](double x, double y) {
            most = std::max(most, shade.at(facets[node.at[2]], x, y));
        });
        if (most == 0) node.fit = Fit::outside;
        node.size = size_for(sqrt(peak / std::min(most, shade.most())), most_size);
        return node;
    }

    [[nodiscard]] DARTFIELD_RULE unsigned children(const Root& node) const {
        return Square::of(facets, node, pitch).children_on_facet(sites_per_cell);
    }

    /// None are sure, since a triangle may be a needle.
    DARTFIELD_RULE static double sure_roots(const Root& /*node*/) { return 0; }

    /// The least node that holds a whole triangle, or a wider one if its size needs that.
    [[nodiscard]] DARTFIELD_RULE Root top(Index face) const {
        Root node{{0, 0, static_cast<int>(face)}, 1, 0, Fit::inside};
        while (pitch * sites_per_cell * static_cast<double>(std::int64_t{1} << node.level) <
               facets[face].length)
            ++node.level;
        const int own = std::min(octave_of(judge(node).size), int{top_root_level});
        node.level = static_cast<std::uint8_t>(std::max<int>(node.level, own));
        return node;
    }
};

/// As picks.hpp has it.
struct SkinReader {
    Squares squares;
    Triangles triangles;
    const Shade* shades;
    double peak;
    Precision precision;

    [[nodiscard]] DARTFIELD_RULE Index face(const Pick& pick) const {
        return squares.root_of(pick.site).at[2];
    }

    /// The shares of the triangle's second and third corners, as the caller numbers them.
    [[nodiscard]] DARTFIELD_RULE std::array<double, 2> uv(const Pick& pick) const {
        const Square site = squares.square(pick.site);
        const auto [x, y] = site.dart_place();
        const auto [of_second, of_apex] = site.facet.weights(x, y);
        const double of_first = (1 - of_apex) - of_second;
        if (site.facet.first == 0) return {of_second, of_apex};
        return site.facet.first == 1 ? std::array{of_first, of_second}
                                     : std::array{of_apex, of_first};
    }

    [[nodiscard]] DARTFIELD_RULE Vector place(const Pick& pick) const {
        const auto [u, v] = uv(pick);
        const Corners corners = triangles[face(pick)];
        return corners[0] + (u * (corners[1] - corners[0]) + v * (corners[2] - corners[0]));
    }
    [[nodiscard]] DARTFIELD_RULE double size(const Pick& pick) const {
        return squares.root_of(pick.site).size;
    }

    [[nodiscard]] DARTFIELD_RULE double share(const Pick& pick) const {
        const Square site = squares.square(pick.site);
        const auto [x, y] = site.dart_place();
        return shades[face(pick)].at(site.facet, x, y) / peak;
    }
    [[nodiscard]] DARTFIELD_RULE double spacing(const Pick& pick) const {
        return 1 / sqrt(share(pick));
    }

    [[nodiscard]] DARTFIELD_RULE bool is_kept(const Pick& pick) const {
        const std::uint64_t key =
            squares.root_key({}, pick.site) + static_cast<Offset>(pick.site) * golden_step;
        return wins_thinning(key, share(pick) * size(pick) * size(pick));
    }

    DARTFIELD_RULE void describe(const Pick& pick, const Table& table, Index index) const {
        if (table.faces != nullptr) table.faces[index] = face(pick);
        if (table.uv != nullptr) {
            const std::array<double, 2> exact = uv(pick);
            const double u = delivered(exact[0], precision);
            // Rounding must not take their sum over 1.
            const double step = precision == Precision::float32 ? 0x1p-24 : 0x1p-53;
            Reals{table.uv, precision}.set_point(
                index, {u, std::max(std::min(exact[1], (1 - u) - step), 0.0)});
        }
        if (table.normals == nullptr) return;
        const Vector normal = squares.facets[face(pick)].normal();
        // Dividing by a length that is all but 1 makes an upright face's normal exact.
        DARTFIELD_UNROLL
        for (int axis = 0; axis < 3; ++axis) {
            Reals{table.normals, precision}.set(3 * std::size_t{index} + axis,
                                                normal[axis] / length(normal) + 0.0);
        }
    }
};

/// Everything is public because nvcc allows device lambdas only in public functions.
template <typename Executor>
struct Skin {
    static constexpr int dimension = 2;
    static constexpr bool is_estimate_sure = true;
    static constexpr const char* no_room_remedy = "give some vertex a density above 0";

    /// The points at one radius, and what their reader needs.
    struct Crop {
        Array<Root> roots{};
        SkinReader reader{};
        Array<Pick> picks{};
    };

    Skin(Executor& its_executor, const SpaceJob& its_job)
        : executor(its_executor),
          job(its_job),
          surface(std::get<Surface>(job.domain())),
          mesh(load_mesh(executor, surface.mesh)),
          weighted_area(mesh.area) {
        if (surface.density != nullptr) load_density();
        choose_faces();
    }

    /// A copy of a triangle throws the same darts, which lose every tie, so it can be left out.
    void choose_faces() {
        const Index count = mesh.triangles.count;
        const Facet* const facets = mesh.facets.data();
        Array<std::uint64_t> keys(executor, count);
        Array<Index> order(executor, count);
        executor.for_each(
            count, [=, keys = keys.data(), order = order.data()] DARTFIELD_KERNEL(Index face) {
                keys[face] = facets[face].key;
                order[face] = face;
            });
        executor.sort(keys, order, std::min(static_cast<int>(std::bit_width(count)) + 4, 33));
        const Array<std::uint8_t> is_wanted(executor, count);
        executor.for_each(
            count, [=, keys = keys.data(), order = order.data(), shades = shades.data(),
                    is_wanted = is_wanted.data()] DARTFIELD_KERNEL(Index index) {
                const Index face = order[index];
                const auto is_copy_of = [&](Index other) {
                    const Vector apart = facets[face].origin - facets[other].origin;
                    return dot(apart, apart) == 0 &&
                           (shades == nullptr || shades[face].is_like(shades[other]));
                };
                const bool is_copy =
                    index > 0 && keys[index] == keys[index - 1] && is_copy_of(order[index - 1]);
                // Only a triangle without area has no key.
                is_wanted[face] = !is_copy && (keys[index] != 0 || facets[face].has_area()) ? 1 : 0;
            });
        faces = executor.flagged(is_wanted.data(), count);
    }

    void load_density() {
        Array<std::byte> storage;
        const std::size_t count = surface.mesh.vertices.count;
        const auto* const values = static_cast<const float*>(
            executor.import(surface.density, count * sizeof(float), surface.mesh.vertices.memory,
                            "the mesh's density", storage));
        const auto fault =
            executor.template sum<FirstFault>(count, [=] DARTFIELD_KERNEL(Index vertex) {
                return FirstFault::unless(is_allowed(MapUse::density, values[vertex]), vertex);
            });
        if (fault) {
            const float value = fetch(executor, values + fault.index);
            throw InvalidRequest("the density of vertex " + std::to_string(fault.index) + " is " +
                                 rough_text(value) + ": give values from 0 to 1");
        }
        shades = {executor, mesh.triangles.count};
        Shade* const all = shades.data();
        const Facet* const facets = mesh.facets.data();
        peak = executor
                   .template sum<ValueRange>(
                       shades.size(),
                       [=, indices = mesh.triangles.indices] DARTFIELD_KERNEL(Index face) {
                           for (int corner = 0; corner < 3; ++corner)
                               all[face].corners[corner] = std::min(
                                   values[indices[face][(facets[face].first + corner) % 3]], 1.0F);
                           return ValueRange{0, facets[face].has_area() ? all[face].most() : 0};
                       },
                       4)
                   .most;
        weighted_area = exact_sum(executor, shades.size(), peak * mesh.extent.largest_area,
                                  [=] DARTFIELD_KERNEL(Index face) -> double {
                                      const auto [a, b, c] = all[face].corners;
                                      return facets[face].area() * (double{a} + b + c) / 3;
                                  });
    }

    [[nodiscard]] bool is_varied() const { return surface.density != nullptr; }
    [[nodiscard]] bool is_empty() const { return peak == 0; }
    [[nodiscard]] Block bounds() const { return mesh.extent.bounds; }
    [[nodiscard]] double most_density() const { return peak; }
    /// Of the estimate.
    [[nodiscard]] static double bias() { return 3e-3; }

    /// The mean over seeds, were the mesh smooth and there no fixed points. Triangles that lie on
    /// each other add area but no room, and needles the reverse.
    [[nodiscard]] double expected(double radius) const {
        const Block block = bounds();
        const double of_area = points_per_area * weighted_area / radius / radius;
        const double of_edge = is_varied() ? 0 : 0.7 * mesh.extent.longest_edge / radius;
        return std::min(std::max(of_area, of_edge) + 0.5,
                        4 * expected_count({block.low, block.high}, Boundary::hard, radius));
    }

    [[nodiscard]] Roots roots_of(const Quadtree& tree, const Grid& grid) {
        if (mesh.extent.longest_edge > 0x1p29 * grid.unit) {
            throw InvalidRequest(
                "an edge of the mesh is " + rough_text(mesh.extent.longest_edge / grid.unit) +
                " radii long, and may be at most " + rough_text(0x1p29) + ": give a larger radius");
        }
        Array<Root> tops(executor, faces.size());
        executor.for_each(
            faces.size(),
            [=, faces = faces.data(), tops = tops.data()] DARTFIELD_KERNEL(Index index) {
                tops[index] = tree.top(faces[index]);
            },
            8);
        return find_roots(executor, tree, grid, std::move(tops), is_varied(),
                          [&](double nodes, double /*least_roots*/) {
                              // Every triangle has one, however few the points.
                              job.check_size((nodes - mesh.triangles.count) / 4,
                                             Executor::is_device);
                          });
    }

    /// Also puts the roots in the order of their bins.
    [[nodiscard]] Bed bed_for(const Grid& grid, const Quadtree& tree, Array<Root>& roots,
                              const FixedBalls& fixed) {
        const Array<BinId> ids(executor, roots.size());
        executor.for_each(
            roots.size(),
            [=, roots = roots.data(), ids = ids.data()] DARTFIELD_KERNEL(Index index) {
                const Root& root = roots[index];
                ids[index] = grid.bin_at(
                    Square::of(tree.facets, root, tree.pitch).centre(sites_per_cell), root.level);
            },
            16);
        const Sorted sorted = sort_by_bin(executor, grid, ids, is_varied() ? top_root_level : 0);
        const BinRuns runs(ids, sorted);
        Bed bed{bins_for(executor, grid, runs, fixed.runs()), {}, {}};
        bed.empty_list = open_bins(executor, bed.bins.view, runs);
        executor.for_each(roots.size(), [pixels = bed.empty_list.pixels.data()] DARTFIELD_KERNEL(
                                            Index index) { pixels[index] = Pixel{index} << 32; });
        roots = gather(executor, roots.data(), sorted.order);
        bed.points =
            store_for(executor, bed.bins.view, fixed, (is_varied() ? 12.0 : 8.0) * runs.count);
        return bed;
    }

    [[nodiscard]] Crop sow(const Sowing& sowing) {
        // A bin is as wide as the largest radius in it, plus the half unit by which darts at either
        // end may stray from it.
        const Block block = bounds();
        const Grid grid = cover_box({{block.low, block.high},
                                     Boundary::hard,
                                     job.precision(),
                                     sowing.least_radius,
                                     is_varied() ? 3.0 : 2.0});
        const float most_size = is_varied() ? sowing.most_size : 1;
        const Quadtree tree{mesh.facets.data(), root_side * grid.unit / sites_per_cell,
                            shades.data(), sowing.peak, most_size};
        Roots roots = roots_of(tree, grid);
        if (roots.list.size() == 0) return {};
        Bed bed = bed_for(grid, tree, roots.list,
                          bin_fixed(executor, grid, sowing.fixed, roots.grader, most_size));
        Crop crop{.roots = std::move(roots.list)};
        roots = {};

        const Squares squares{mix(job.options().seed + golden_step), tree.facets, crop.roots.data(),
                              tree.pitch, 1 / grid.unit};
        Array<Normal> normals;
        if (surface.is_two_sided) normals = {executor, crop.roots.size()};
        executor.for_each(
            normals.size(),
            [=, normals = normals.data()] DARTFIELD_KERNEL(Index root) {
                normals[root] = narrowed(squares.facets[squares.roots[root].at[2]].normal());
            },
            4);
        solve(executor, squares, std::move(bed.empty_list), bed.points,
              {.bins = bed.bins.view,
               .sides = {normals.data()},
               .swell = is_varied() ? Swell{3, 1.2, 1} : Swell{1.5, 1, 1},
               .checkpoint = sowing.checkpoint,
               .last_round = sowing.last_round});
        crop.reader = {squares, mesh.triangles, shades.data(), sowing.peak, job.precision()};
        crop.picks = pick_points(executor, bed.points, bed.bins.view.count);
        if (is_varied()) crop.picks = kept_picks(executor, crop.reader, crop.picks);
        return crop;
    }

    Executor& executor;
    const SpaceJob& job;
    const Surface& surface;
    LoadedMesh mesh;
    /// Those that throw darts.
    Array<Index> faces;
    Array<Shade> shades;
    double peak = 1;
    /// The integral of the density.
    double weighted_area;
};

}  // namespace dartfield::detail::space
