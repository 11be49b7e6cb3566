// Every engine gives the bytes of the sequential definition, however the work is cut up.
#include <algorithm>
#include <string>

#include "sampler/exact_count.hpp"
#include "sampler/fill.hpp"
#include "tests/sampler/reference.hpp"
#include "tests/sampler/subject.hpp"

namespace dartfield::test {
namespace {

using detail::Engine;
using detail::Lattice;
using detail::Precision;
using Sites = std::vector<detail::Site>;
using Result = std::vector<Point2<double>>;

Result coordinates_of(const Sites& sites, const Lattice& lattice) {
    Result points;
    for (const detail::Site& site : sites) points.push_back(lattice.point<double>(site));
    return points;
}

Result by_definition(const Lattice& lattice, Skipping skipping) {
    Sites sites = throw_one_at_a_time(lattice, skipping);
    sort_into_output_order(sites, lattice);
    return coordinates_of(sites, lattice);
}

/// Returns how often tiles disagreed.
int require_result(Engine& engine, const Lattice& lattice, const Result& expected,
                   const detail::FillOptions& options = {}) {
    INFO(engine.description());
    Result points(expected.size());
    const detail::Filled filled = fill(engine, lattice, {points.data(), points.size()}, options);
    REQUIRE(filled.count == expected.size());
    REQUIRE(same_bytes(points, expected));
    return filled.retries;
}

/// A box of up to `max_side` radii of 1, with a bias towards small and thin ones.
detail::LatticeRequest random_request(Random& random, double max_side) {
    detail::LatticeRequest request{.boundary = all_boundaries[random.below(3)],
                                   .seed = random.bits()};
    const double min_side = request.boundary == Boundary::periodic ? 1.001 : 0.01;
    for (int axis = 0; axis < 2; ++axis) {
        request.box.low[axis] = random.between(-1000, 1000);
        const double side = random.below(2) == 0 ? random.scale_between(min_side, max_side)
                                                 : random.between(min_side, max_side);
        request.box.high[axis] = request.box.low[axis] + side;
    }
    // Float32 is coarse enough here to rule out sites at the walls, periodic ones included.
    if (random.below(3) == 0) request.precision = Precision::float32;
    return request;
}

/// An engine that has been given less room.
class Cramped : public Engine {
public:
    Cramped(Engine& engine, int tile_side, int batch_cells)
        : engine_(engine), tile_side_(tile_side), batch_cells_(batch_cells) {}

    std::string description() const override { return "cramped " + engine_.description(); }
    std::optional<int> device() const override { return engine_.device(); }
    detail::TileLimits tile_limits() const override {
        return {.workers = 5, .max_cells = tile_side_ * tile_side_};
    }
    int batch_cells(const detail::Destination& /*destination*/) const override {
        return batch_cells_;
    }
    std::optional<std::uint64_t> run(const detail::Task& task,
                                     const detail::Destination& destination,
                                     std::vector<detail::LatePoint>& late) override {
        return engine_.run(task, destination, late);
    }
    void flush() override { engine_.flush(); }
    void abandon() noexcept override { engine_.abandon(); }
    void copy(std::span<const std::byte> points, const detail::Destination& destination) override {
        engine_.copy(points, destination);
    }

private:
    Engine& engine_;
    int tile_side_;
    int batch_cells_;
};

}  // namespace

TEST_CASE("on a coarse lattice, engines match a reading that throws every dart") {
    const auto engines = subject_engines();
    Random random(1);
    for (int trial = 0; trial < 60; ++trial) {
        Lattice lattice = detail::make_lattice(random_request(random, 20), 1);
        lattice.last_round = trial % (lattice.boundary == Boundary::open ? 4 : 6);
        CAPTURE(trial, lattice.last_round);
        const Result expected = by_definition(lattice, Skipping::nothing);
        REQUIRE(same_bytes(by_definition(lattice, Skipping::covered_pixels), expected));
        for (const auto& engine : engines) require_result(*engine, lattice, expected);
    }
}

TEST_CASE("on the full lattice, engines match the sequential reading") {
    const auto engines = subject_engines();
    Random random(2);
    for (int trial = 0; trial < 150; ++trial) {
        CAPTURE(trial);
        const Lattice lattice =
            detail::make_lattice(random_request(random, trial < 6 ? 300 : 30), 1);
        const Result expected = by_definition(lattice, Skipping::covered_pixels);
        for (const auto& engine : engines) require_result(*engine, lattice, expected);
    }
}

TEST_CASE("darts whose priorities tie are ordered as the definition says") {
    // One site a cell leaves only the 16 bits of priority, so here neighbours tie many times.
    Lattice lattice = detail::make_lattice({.box = {.high = {500, 500}}}, 1);
    lattice.last_round = 0;
    const Result expected = by_definition(lattice, Skipping::nothing);
    for (const auto& engine : subject_engines()) require_result(*engine, lattice, expected);
}

TEST_CASE("tiles and batches leave no trace") {
    const Boundary boundary = GENERATE(from_range(all_boundaries));
    // The second is three stripes wide, and where it is periodic its cells are squeezed.
    const Box2 box = GENERATE(Box2{{-40, 3}, {110, 140}}, Box2{{-7000, 0}, {5000, 2.3}});
    CAPTURE(name(boundary), box.high[0]);
    const Lattice lattice = detail::make_lattice({.box = box, .boundary = boundary, .seed = 5}, 1);
    const Result expected = by_definition(lattice, Skipping::covered_pixels);
    const auto engines = subject_engines();
    Engine& engine = *engines.front();

    require_result(engine, lattice, expected);
    Cramped small_batches(engine, 100, 20'000);
    require_result(small_batches, lattice, expected);
    // A halo this thin makes tiles disagree, and the seam sum must notice.
    Cramped small_tiles(engine, 70, 1 << 20);
    REQUIRE(require_result(small_tiles, lattice, expected, {.first_halo = 2}) > 0);
}

TEST_CASE("a rod one site wide matches the sequential reading") {
    const Lattice lattice = detail::make_lattice({.box = {.high = {400, 1e-9}}}, 1);
    const Result expected = by_definition(lattice, Skipping::covered_pixels);
    for (const auto& engine : subject_engines()) require_result(*engine, lattice, expected);
}

TEST_CASE("an exact count is the first darts to be kept") {
    const auto engines = subject_engines();
    const detail::LatticeRequest request{.box = {},
                                         .boundary = GENERATE(from_range(all_boundaries))};
    const std::uint64_t count = GENERATE(1, 37, 2000, 30'000);
    CAPTURE(name(request.boundary), count);
    for (const auto& engine : engines) {
        Cramped in_batches(*engine, 100, 20'000);
        Result points(count);
        const double radius =
            fill_exact_count(in_batches, request, count, {points.data(), count}, {});

        const Lattice lattice = detail::make_lattice(request, radius);
        Sites earliest = throw_one_at_a_time(lattice, Skipping::covered_pixels);
        REQUIRE(earliest.size() >= count);
        earliest.resize(count);
        Result expected = coordinates_of(earliest, lattice);
        std::ranges::sort(expected);
        std::ranges::sort(points);
        REQUIRE(same_bytes(points, expected));
    }
}

}  // namespace dartfield::test
