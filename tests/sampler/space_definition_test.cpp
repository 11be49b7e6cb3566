// The engine in space against its definition: every pixel of every root throws, and the darts are
// tried one at a time against every point. Nothing is skipped, gathered or linked.
#include <tuple>

#include "sampler/cpu/bin_steps.hpp"
#include "sampler/space/skin.hpp"
#include "sampler/space/volume.hpp"
#include "tests/sampler/space.hpp"

namespace dartfield::test {
namespace {

namespace space = detail::space;
using detail::CpuExecutor;
using detail::Index;
using detail::Round;
using space::Pick;
using space::Pixel;

struct Thrown {
    /// Its `arrival` is its rank.
    Pick pick;
    Place place;
    double radius;
    space::Normal normal;
};

/// What the reading needs to know of a request.
struct Rules {
    int last_round;
    /// The distance at size 1. No pair in these tests is within rounding of it.
    double unit;
    Place periods{HUGE_VAL, HUGE_VAL, HUGE_VAL};

    [[nodiscard]] bool conflict(const Thrown& a, const Thrown& b) const {
        double squared = 0;
        for (int axis = 0; axis < 3; ++axis) {
            const double gap = std::abs(a.place[axis] - b.place[axis]);
            squared += std::pow(std::min(gap, periods[axis] - gap), 2);
        }
        return squared < std::pow((a.radius + b.radius) / 2 * unit, 2) &&
               space::dot(a.normal, b.normal) >= opposite_cosine;
    }
};

/// Calls `action(site, rank)` for every dart of one root that counts.
template <typename Source, typename Action>
void throw_all(const Source& source, const typename Source::Frame& frame, Pixel root, Round round,
               Action action) {
    const int across = 1 << round.index();
    for (int number = 0; number < across * across * (Source::children == 8 ? across : 1);
         ++number) {
        const auto sites = [&](int step) {
            return Pixel{1} * (step % across) * round.pixel_side();
        };
        const Pixel pixel = root | sites(number) | sites(number / across) << 16 |
                            sites(number / across / across) << 32;
        const std::uint64_t key = Source::pixel_key(source.root_key(frame, pixel), round, pixel);
        for (int dart = 0; dart < detail::max_darts && round.nth_throw(dart).is_made(key); ++dart) {
            const detail::Throw nth = round.nth_throw(dart);
            const Pixel site = Source::site(nth, key, pixel);
            if (source.counts(frame, nth.lot(key), site))
                action(site, space::rank_of(nth, key, pixel));
        }
    }
}

std::vector<Thrown> darts_in(const space::VolumeReader& reader, const space::Interior& interior,
                             Round round) {
    std::vector<Thrown> darts;
    // Of a box that is thinner than its cell, only the lowest pixels exist.
    const int depth = std::max(reader.bins.grid.axes[2].sites, round.pixel_side());
    for (Index bin = 0; bin < reader.bins.count; ++bin) {
        const auto add = [&](Pixel site, Index rank) {
            const Pick pick{site, bin, rank};
            const Place place = reader.place(pick);
            if (space::site_along(site, 2) < depth && (!interior.exists() || interior.holds(place)))
                darts.push_back({pick, place, reader.size(pick), {}});
        };
        throw_all(reader.cubes, reader.cubes.frame(reader.bins, bin), 0, round, add);
    }
    return darts;
}

template <typename Reader, typename DartsOf>
Places by_definition(const Rules& rules, const Reader& reader, bool is_thinned, DartsOf darts_of) {
    std::vector<Thrown> kept;
    for (int index = 0; index <= rules.last_round; ++index) {
        std::vector<Thrown> darts = darts_of(Round(index, rules.last_round));
        std::ranges::sort(darts, {}, [](const Thrown& dart) {
            return std::tuple(dart.pick.arrival, dart.pick.site, dart.pick.bin);
        });
        for (const Thrown& dart : darts) {
            const auto conflicts = [&](const Thrown& point) { return rules.conflict(dart, point); };
            if (std::none_of(kept.rbegin(), kept.rend(), conflicts)) kept.push_back(dart);
        }
    }
    Places places;
    for (const Thrown& point : kept) {
        if (!is_thinned || reader.is_kept(point.pick)) places.push_back(reader.place(point.pick));
    }
    std::ranges::sort(places);
    return places;
}

template <typename Crop>
Places places_of(const Crop& crop) {
    Places places;
    for (const Pick& pick : std::span(crop.picks.data(), crop.picks.size()))
        places.push_back(crop.reader.place(pick));
    std::ranges::sort(places);
    return places;
}

/// Calls `read(domain, crop)` once, and requires its points of every instruction set.
template <typename Domain, typename Read>
void require_as_read(const Domain3& shape, const Options& options, int last_round, Read read) {
    const space::SpaceJob job(shape, options, detail::Precision::float64);
    Places expected;
    for (const detail::cpu::InstructionSet& set : detail::cpu::instruction_sets()) {
        CAPTURE(set.name);
        CpuExecutor executor(set);
        Domain domain(executor, job);
        const auto crop = domain.sow({.fixed = {},
                                      .least_radius = *options.radius,
                                      .most_size = 5,
                                      .last_round = last_round});
        if (expected.empty()) expected = read(domain, crop);
        REQUIRE(expected.size() > 1);
        REQUIRE(same_bytes(places_of(crop), expected));
    }
}

}  // namespace

TEST_CASE("on a coarse lattice, a volume matches a reading that throws every dart", "[space]") {
    Random random(3);
    const Soup solid = ring(8, 4);
    for (int trial = 0; trial < 16; ++trial) {
        CAPTURE(trial);
        const int last_round = 1 + trial % 4;
        const bool is_solid = trial % 5 == 4;
        const Volume density({3, 2, 2},
                             [&](int, int, int) { return random.scale_between(0.01, 1); });
        const Box3 box{{-1, 0, 2},
                       {random.between(1, 2), random.between(1.6, 2),
                        trial % 3 == 1 && !is_solid ? 2.03 : 3.7}};
        Options options{.radius = last_round == 4 ? 0.33 : 0.25, .seed = random.bits()};
        if (trial % 3 == 0 && !is_solid) options.boundary = Boundary::periodic;
        if (trial % 8 >= 4) options.density = density.map();

        const auto read = [&](const auto& volume, const auto& crop) {
            const space::VolumeReader& reader = crop.reader;
            const space::Grid& grid = reader.bins.grid;
            const Rules rules{last_round,
                              grid.unit,
                              {grid.axes[0].period, grid.axes[1].period, grid.axes[2].period}};
            return by_definition(rules, reader, options.density.has_value(), [&](Round round) {
                return darts_in(reader, volume.region.interior, round);
            });
        };
        require_as_read<space::Volume<CpuExecutor>>(is_solid ? Domain3(Solid{solid.mesh()}) : box,
                                                    options, last_round, read);
    }
}

TEST_CASE("on a coarse lattice, a surface matches a reading that throws every dart", "[space]") {
    Random random(4);
    for (int trial = 0; trial < 15; ++trial) {
        CAPTURE(trial);
        const int last_round = trial % 5;
        Soup soup = ring(5 + random.below(12), 3 + random.below(4));
        // A stack, whose darts go in heats.
        for (int layer = 0; trial < 4 && layer < 200; ++layer)
            soup.add({0, 0, layer * 1e-3}, {0.4, 0, layer * 1e-3}, {0, 0.4, layer * 1e-3});
        const std::vector<float> shades =
            at_vertices(soup, [&](Place) { return random.between(0.02, 1); });
        const Surface surface{soup.mesh(), trial % 3 == 0 ? shades.data() : nullptr,
                              trial % 2 == 0};
        const Options options{.radius = random.between(0.1, 0.3), .seed = random.bits()};

        const auto read = [&](const auto& /*skin*/, const auto& crop) {
            const space::SkinReader& reader = crop.reader;
            const Rules rules{last_round, 1 / reader.squares.scale};
            return by_definition(rules, reader, surface.density != nullptr, [&](Round round) {
                std::vector<Thrown> darts;
                for (Pixel root = 0; root < crop.roots.size(); ++root) {
                    throw_all(reader.squares, {}, root << 32, round, [&](Pixel site, Index rank) {
                        const Pick pick{site, 0, rank};
                        const space::Square square = reader.squares.square(site);
                        const auto [x, y] = square.dart_place();
                        darts.push_back({pick, square.facet.place(x, y), reader.size(pick),
                                         surface.is_two_sided
                                             ? space::narrowed(square.facet.normal())
                                             : space::Normal{}});
                    });
                }
                return darts;
            });
        };
        require_as_read<space::Skin<CpuExecutor>>(surface, options, last_round, read);
    }
}

TEST_CASE("any number of threads gives the same bytes in space", "[space]") {
    const Soup soup = ring(40, 20);
    const std::vector<float> shades = at_vertices(soup, [](Place at) { return std::abs(at[0]); });
    for (const auto& [domain, radius] : {std::pair<Domain3, double>{Solid{soup.mesh()}, 0.05},
                                         {Surface{soup.mesh(), shades.data()}, 0.013}}) {
        CHECK(same_rows(sample(domain, on_cpu({.radius = radius, .threads = 1})),
                        sample(domain, on_cpu({.radius = radius, .threads = 16}))));
    }
}

}  // namespace dartfield::test
