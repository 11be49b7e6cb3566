// The field's solver against its definition: every pixel of every leaf throws, and the darts are
// tried one at a time against every point. Nothing is skipped, gathered or linked.
#include "sampler/compose/composer.hpp"
#include "sampler/cpu/cpu_engine.hpp"
#include "sampler/cpu/cpu_executor.hpp"
#include "sampler/field/grading.hpp"
#include "sampler/field/leaf.hpp"
#include "sampler/field/solve.hpp"
#include "tests/sampler/random_request.hpp"

namespace dartfield::test {
namespace {

using namespace detail;
using Result = std::vector<Point2<double>>;

struct Thrown {
    Index rank;
    Point2<double> place;
    float size;
};

/// In order of arrival. Equal ranks go by leaf.
std::vector<Thrown> darts_of(const Terrain& terrain, std::span<const Node> leaves,
                             std::uint64_t seed, Round round) {
    std::vector<Thrown> darts;
    for (const Node& leaf : leaves) {
        const int root_sites = sites_per_cell >> first_field_round;
        const float root_side =
            std::ranges::max(terrain.grid.pitch(leaf)) * static_cast<float>(root_sites);
        for (int y = 0; y < leaf.roots * root_sites; y += round.pixel_side()) {
            for (int x = 0; x < leaf.roots * root_sites; x += round.pixel_side()) {
                const std::uint64_t key =
                    round.pixel_key(key_of_leaf(seed, leaf), make_offset(x, y));
                for (int number = 0; number < max_darts && round.nth_throw(number).is_made(key);
                     ++number) {
                    const Throw nth = round.nth_throw(number);
                    const Rank rank = nth.dart(key, make_offset(x, y));
                    const Point2<double> place = terrain.grid.place(leaf, offset_of(rank));
                    const Offset site = offset_of(rank);
                    const float size =
                        LeafFrame::of(terrain.grid, terrain.field, seed, &leaf, 0)
                            .sizes_at<OneLane>(terrain.grid, terrain.field, &site, 1);
                    if (size < no_size && std::abs(size / terrain.field.at(place) - 1) > 1e-5)
                        FAIL("a leaf misreads the field");
                    const bool counts = nth.lot(key) * size * size < root_side * root_side;
                    if (counts && size <= leaf.sizes.most &&
                        terrain.grid.box.meets(Rect::at(place))) {
                        darts.push_back({leading_bits(rank), place, size});
                    }
                }
            }
        }
    }
    std::ranges::stable_sort(darts, {}, &Thrown::rank);
    return darts;
}

Result by_definition(const Terrain& terrain, std::span<const Node> leaves,
                     const LatticeRequest& request, int last_round) {
    std::vector<Thrown> kept;
    for (int index = first_field_round; index <= last_round; ++index) {
        for (const Thrown& dart :
             darts_of(terrain, leaves, request.seed, Round(index, last_round))) {
            const auto conflicts = [&](const Thrown& point) {
                return distance(request.box, request.boundary, dart.place, point.place) <
                       terrain.grid.half_radius(dart.size) + terrain.grid.half_radius(point.size);
            };
            if (std::ranges::none_of(kept, conflicts)) kept.push_back(dart);
        }
    }
    Result places;
    for (const Thrown& point : kept) places.push_back(point.place);
    std::ranges::sort(places);
    return places;
}

Result by_solver(CpuExecutor& executor, const Terrain& terrain, const TreeStorage& tree,
                 std::uint64_t seed, int last_round) {
    const LeafPoints points =
        solve(executor, terrain, tree, {seed, false, [](double) {}, last_round});
    Result places;
    for (Index leaf = 0; leaf < tree.nodes.size(); ++leaf) {
        const Node& node = tree.nodes.data()[leaf];
        for (Index slot = 0; slot < node.point_count; ++slot) {
            places.push_back(
                terrain.grid.place(node, points.offsets.data()[leaf * leaf_slots + slot]));
        }
    }
    std::ranges::sort(places);
    return places;
}

}  // namespace

TEST_CASE("on a coarse lattice, a field's solver matches a reading that throws every dart") {
    Random random(7);
    for (int trial = 0; trial < 24; ++trial) {
        const bool is_periodic = trial % 3 == 0;
        const bool is_graded = trial % 2 == 0;
        const int last_round = first_field_round + trial % 5;
        CAPTURE(trial);
        const LatticeRequest request{
            .box = {{-3, 5}, {random.between(9, 22), random.between(17, 30)}},
            .boundary = is_periodic ? Boundary::periodic : Boundary::hard,
            .seed = random.bits()};
        const Picture picture =
            Picture::of(1 + random.below(9), 1 + random.below(9), [&](int x, int y) {
                const double spacing =
                    random.below(9) == 0 ? HUGE_VAL : random.scale_between(1, 11);
                if (x + y == 0) return 1.0;
                return is_graded ? 1 / (spacing * spacing) : spacing;
            });
        const Intensity intensity{layer_of(picture.map(), 0, request.box),
                                  is_graded ? MapUse::density : MapUse::spacing, 1};

        Result expected;
        for (const cpu::InstructionSet& set : cpu::instruction_sets()) {
            CAPTURE(set.name);
            CpuExecutor executor(set);
            const FieldStorage field =
                is_graded ? graded_field(executor, Grading::plan(intensity, request.box, 1, 300), 1,
                                         is_periodic)
                          : stepped_field(executor, intensity.texels, 1);
            const Terrain terrain{
                plan_tree(request.box, make_lattice(request, 1), 1, field.sizes.most),
                field.view,
                {}};
            const TreeStorage tree = grow_tree(executor, terrain, [](double) {});
            if (expected.empty())
                expected = by_definition(terrain, {tree.nodes.data(), tree.nodes.size()}, request,
                                         last_round);
            REQUIRE(!expected.empty());
            REQUIRE(
                same_bytes(by_solver(executor, terrain, tree, request.seed, last_round), expected));
        }
    }
}

TEST_CASE("every instruction set gives the same bytes for any mixture of options") {
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
        const RandomRequest request(seed, 25, true);
        Points<float> expected;
        try {
            expected = sample<float>(request.box, on_cpu(request.options));
        } catch (const InvalidRequest&) {
            continue;  // A count, in a region that is empty.
        }
        for (const cpu::InstructionSet& set : cpu::instruction_sets()) {
            CAPTURE(seed, set.name);
            std::vector<Point2<float>> points;
            const Room room{.check = [](double, double) {},
                            .provide =
                                [&](std::uint64_t count) {
                                    points.resize(count);
                                    return Output{{points.data(), count, Precision::float32}};
                                }};
            CpuEngine engine(set);
            points.resize(
                make_cpu_composer(set)
                    ->run(Job(request.box, request.options, Precision::float32), engine, room)
                    .count);
            REQUIRE(same_bytes(points, expected));
        }
    }
}

}  // namespace dartfield::test
