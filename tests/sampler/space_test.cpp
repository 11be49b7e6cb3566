// Boxes, solids and surfaces in space, as the independent checker sees them.
#include "tests/sampler/space.hpp"

namespace dartfield::test {
namespace {

const Soup cube = Soup().add(Box3{});

Places scattered_around(const Box3& box, int count, Random& random) {
    Places places(count);
    for (Place& place : places) {
        for (int axis = 0; axis < 3; ++axis)
            place[axis] = random.between(box.low[axis] - 1, box.high[axis] + 1);
    }
    return places;
}

double distance_between(const Place& a, const Place& b) {
    return std::hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
}

/// Every pair is the mean of its radii apart, and every point the least radius from a fixed one.
void require_spaced_by_radii(const Points<double, 3>& points, const Places& fixed,
                             const Place& periods) {
    const auto apart = [&](const Place& a, Place b) {
        for (int axis = 0; axis < 3; ++axis) {
            if (std::isfinite(periods[axis]))
                b[axis] = a[axis] + std::remainder(b[axis] - a[axis], periods[axis]);
        }
        return distance_between(a, b);
    };
    for (std::size_t index = 0; index < points.size(); ++index) {
        const double own = points.radii()[index];
        bool is_clear = own >= points.summary().radius;
        for (std::size_t other = 0; other < index; ++other)
            is_clear &= apart(points[index], points[other]) >= (own + points.radii()[other]) / 2;
        for (const Place& place : fixed)
            is_clear &= apart(points[index], place) >= (own + points.summary().radius) / 2;
        if (!is_clear) FAIL("point " << index << " is crowded");
    }
}

void check_mixture(std::uint64_t seed) {
    CAPTURE(seed);
    Random random(seed);
    const double scale = random.scale_between(1e-6, 1e6);
    const Place sides{random.scale_between(1.1, 9), random.scale_between(1.1, 9),
                      random.scale_between(1.1, 30)};
    const auto placed = [&](Place place) {
        for (int axis = 0; axis < 3; ++axis) place[axis] = scale * (place[axis] * sides[axis] - 7);
        return place;
    };
    Soup soup = ring(4 + random.below(12), 4 + random.below(5), {1, 1, 0.5});
    for (Place& vertex : soup.vertices) vertex = placed({vertex[0] / 2, vertex[1] / 2, vertex[2]});
    Places fixed = random_places(Spread::spilling, random.below(3) == 0 ? 60 : 0, seed);
    for (Place& place : fixed) place = placed(place);
    const double faintest = random.scale_between(1e-9, 1);
    const auto shade = [&](auto...) {
        return random.below(6) == 0 ? 0 : random.scale_between(faintest, 1);
    };
    const Volume map({1 + random.below(9), 1 + random.below(4), 1 + random.below(20)}, shade);
    const std::vector<float> shades = at_vertices(soup, shade);

    const int kind = random.below(3);
    const bool has_density = random.below(2) == 0;
    Domain3 domain = Box3{placed({0, 0, 0}), placed({1, 1, 1})};
    if (kind == 1) domain = Solid{soup.mesh(), scale * random.below(2) * random.between(0, 0.5)};
    if (kind == 2)
        domain = Surface{soup.mesh(), has_density ? shades.data() : nullptr, random.below(2) == 0};
    CAPTURE(kind, has_density, scale, sides, fixed.size());
    Options options{.radius = scale, .fixed_3d = fixed, .progressive = seed % 4 == 0, .seed = seed};
    Place periods{HUGE_VAL, HUGE_VAL, HUGE_VAL};
    if (kind == 0 && random.below(2) == 0) {
        options.boundary = Boundary::periodic;
        periods = minus(placed({1, 1, 1}), placed({0, 0, 0}));
    }
    if (kind < 2 && has_density) options.density = map.map();
    if (kind < 2 && random.below(5) == 0) options.mask = map.map();

    const Points<double, 3> points = sample_and_judge_3d(domain, options);
    if (has_density && (kind < 2 || !std::get<Surface>(domain).is_two_sided))
        require_spaced_by_radii(points, fixed, periods);
    if (points.size() < 2 || seed % 3 != 0) return;
    options.radius.reset();
    options.count = points.size();
    CHECK(sample_and_judge_3d(domain, options).size() == points.size());
}

void require_refusal(const Domain3& domain, const Options& options, const std::string& cause) {
    CAPTURE(cause);
    REQUIRE_THROWS_MATCHES(sample(domain, on_subject(options)), InvalidRequest,
                           Catch::Matchers::Predicate<InvalidRequest>([&](const auto& error) {
                               UNSCOPED_INFO(error.what());
                               return std::string_view(error.what()).find(cause) !=
                                      std::string_view::npos;
                           }));
}

}  // namespace

TEST_CASE("any 3D box is spaced and maximal, around fixed points or not", "[space]") {
    Random random(1);
    for (int trial = 0; trial < 90; ++trial) {
        CAPTURE(trial);
        const Boundary boundary = all_boundaries[trial % 3];
        const double least = std::array{0.05, 1.01, 2.5}[trial % 3];
        Box3 box;
        for (int axis = 0; axis < 3; ++axis) {
            box.low[axis] = random.between(-20, 20);
            box.high[axis] = box.low[axis] + random.scale_between(least, 12);
        }
        if (boundary == Boundary::open && trial > 12) continue;  // Its margin is slow.
        const Places fixed = scattered_around(box, trial % 4 == 0 ? 40 : 0, random);
        const Options options{
            .radius = 1, .boundary = boundary, .fixed_3d = fixed, .seed = random.bits()};
        if (trial % 2 == 0) {
            sample_and_judge_3d<double>(box, options);
        } else {
            sample_and_judge_3d<float>(box, options);
        }
    }
    CHECK(sample_and_judge_3d(Box3{}, {.radius = 100}).size() == 1);
}

TEST_CASE("rods and slabs of any thinness are spaced and maximal", "[space]") {
    for (const double width : {0.3, 1e-2, 1e-4, 1e-9}) {
        CAPTURE(width);
        sample_and_judge_3d(Box3{.high = {3000, width, width}}, {.radius = 1});
        sample_and_judge_3d(Box3{.high = {40, width, 40}}, {.radius = 1});
    }
}

TEST_CASE("a crowd of fixed points in one place leaves the rest maximal", "[space]") {
    Places crowd = random_places(Spread::clustered, 3000, 1);
    std::erase_if(crowd,
                  [](const Place& at) { return distance_between(at, {0.3, 0.3, 0.3}) > 0.1; });
    CHECK(sample_and_judge_3d(Box3{}, {.radius = 0.1, .fixed_3d = crowd}).size() > 500);
    for (Place& place : crowd) place[2] -= 0.3;
    const Soup square = flat_square(3, 2);
    CHECK(sample_and_judge_3d(Surface{square.mesh()}, {.radius = 0.05, .fixed_3d = crowd}).size() >
          200);
}

TEST_CASE("open windows in space are parts of one pattern", "[space]") {
    const Options options{.radius = 1, .boundary = Boundary::open, .seed = 5};
    const auto sorted = [&](std::initializer_list<Box3> boxes) {
        Places all;
        for (const Box3& box : boxes) {
            const auto points = sample_on_subject(box, options);
            all.insert(all.end(), points.begin(), points.end());
        }
        std::ranges::sort(all);
        return all;
    };
    CHECK(sorted({{{-4, -3, 1e6}, {5, 3, 1e6 + 6}}}) ==
          sorted({{{0.3, -3, 1e6}, {5, 3, 1e6 + 6}},
                  {{-4, -3, 1e6}, {0.3, 3, 1e6 + 2.5}},
                  {{-4, -3, 1e6 + 2.5}, {0.3, 3, 1e6 + 6}}}));
}

TEST_CASE("surfaces of any triangles are spaced and maximal", "[space]") {
    const auto judge = [](const Soup& soup, double radius) {
        return sample_and_judge_3d(Surface{soup.mesh()}, {.radius = radius}).size();
    };
    SECTION("smooth, at radii from far under its edges to over its size") {
        const Soup soup = ring(24, 12);
        for (const double radius : {0.03, 0.2, 0.9, 50.0}) {
            CAPTURE(radius);
            judge(soup, radius);
            sample_and_judge_3d<float>(Surface{soup.mesh()}, {.radius = radius});
        }
    }
    SECTION("needles") {
        judge(flat_square(1, 1500), 0.03);
        CHECK(judge(Soup().add({0, 0, 0}, {700, 500, 300}, {350, 250, 150 + 1e-9}), 1) > 456);
    }
    SECTION("one huge triangle") {
        judge(Soup().add({0, 0, 0}, {150, 10, 70}, {20, 130, -40}), 1);
    }
    SECTION("triangles far smaller than the radius") {
        judge(ring(160, 60), 0.3);
    }
    SECTION("hundreds of triangles that lie on each other") {
        Soup copies;
        Soup stack;
        for (int layer = 0; layer < 300; ++layer) {
            copies.add({0, 0, 0}, {1, 0, 0}, {0, 1, 0});
            stack.add({0, 0, layer * 1e-5}, {1, 0, layer * 1e-5}, {0, 1, layer * 1e-5});
        }
        CHECK(judge(copies, 0.1) == judge(Soup().add({0, 0, 0}, {1, 0, 0}, {0, 1, 0}), 0.1));
        CHECK(sample_on_subject(Surface{stack.mesh()}, {.radius = 0.2}).size() > 8);
    }
    SECTION("map coordinates") {
        const Soup soup = ring(24, 12, {500'000, 4'500'000, 300});
        judge(soup, 0.05);
        CHECK_THROWS_WITH(sample<float>(Surface{soup.mesh()}, on_subject({.radius = 0.05})),
                          ContainsSubstring("float64"));
    }
    SECTION("islands a million radii apart, and triangles that cross") {
        Soup soup = Soup().add({0, 0, 1e6}, {9, 0, 1e6}, {0, 9, 1e6});
        Random random(2);
        const Places corners = scattered_around({{0, 0, 0}, {6, 6, 6}}, 90, random);
        for (std::size_t first = 0; first < corners.size(); first += 3)
            soup.add(corners[first], corners[first + 1], corners[first + 2]);
        judge(soup, 1);
    }
}

TEST_CASE("a surface of a million triangles is maximal", "[space][.long]") {
    const Soup soup = ring(1000, 500);
    sample_and_judge_3d(Surface{soup.mesh()}, {.radius = 0.05});
}

TEST_CASE("a surface's points lie where their faces and places say", "[space]") {
    const Soup soup = ring(16, 8);
    const auto points = sample_on_subject(Surface{soup.mesh()}, {.radius = 0.1});
    REQUIRE(points.size() > 400);
    for (std::size_t index = 0; index < points.size(); ++index) {
        const Triangle face = soup.triangles.at(points.faces()[index]);
        const Place& first = soup.vertices[face[0]];
        const Place along = minus(soup.vertices[face[1]], first);
        const Place across = minus(soup.vertices[face[2]], first);
        const Place normal = cross(along, across);
        const auto [u, v] = points.uv()[index];
        REQUIRE((u >= 0 && v >= 0 && u + v <= 1));
        for (int axis = 0; axis < 3; ++axis) {
            const double expected = first[axis] + u * along[axis] + v * across[axis];
            REQUIRE(std::abs(points[index][axis] - expected) < 1e-14);
            REQUIRE(std::abs(points.normals()[index][axis] -
                             normal[axis] / distance_between(normal, {})) < 1e-12);
        }
    }
}

TEST_CASE("faces without area count as absent", "[space]") {
    Soup flawed = cube;
    flawed.add({0, 0, 0}, {1, 1, 1}, {3, 3, 3}).add({5, 5, 5}, {5, 5, 5}, {0, 1, 0});
    const Options options{.radius = 0.1};
    CHECK(same_rows(sample_on_subject(Surface{flawed.mesh()}, options),
                    sample_on_subject(Surface{cube.mesh()}, options)));
    CHECK(same_rows(sample_on_subject(Solid{flawed.mesh()}, options),
                    sample_on_subject(Solid{cube.mesh()}, options)));
}

TEST_CASE("the two sides of a thin sheet share points, unless they are told apart", "[space]") {
    const Soup plate = Soup().add(Box3{.high = {1, 1, 0.001}});
    const Options options{.radius = 0.025};
    const auto shared = sample_and_judge_3d(Surface{plate.mesh()}, options);
    const auto apart = sample_and_judge_3d(Surface{plate.mesh(), nullptr, true}, options);
    CHECK(std::abs(static_cast<double>(apart.size()) / static_cast<double>(shared.size()) - 2) <
          0.08);
}

TEST_CASE("a solid is maximal, and no point leaks from it", "[space]") {
    SECTION("a cube, whose edges the cells line up with") {
        for (const double inset : {0.0, 0.12, 0.49}) {
            const auto points =
                sample_and_judge_3d<float>(Solid{cube.mesh(), inset}, {.radius = 0.1});
            REQUIRE(!points.empty());
            for (const Point3<float>& point : points) {
                REQUIRE(std::ranges::min(point) > inset);
                REQUIRE(std::ranges::max(point) < 1 - inset);
            }
        }
        CHECK(sample_on_subject(Solid{cube.mesh(), 0.6}, {.radius = 0.1}).empty());
    }
    SECTION("a ring, with and without an inset, and at map coordinates") {
        const Soup soup = ring(20, 8);
        sample_and_judge_3d(Solid{soup.mesh()}, {.radius = 0.12});
        sample_and_judge_3d(Solid{soup.mesh(), 0.1}, {.radius = 0.15});
        sample_and_judge_3d(Solid{soup.mesh(), 0, Box3{{0, -2, -2}, {2, 2, 0}}}, {.radius = 0.15});
        const Soup far = ring(20, 8, {500'000, 4'500'000, 300});
        sample_and_judge_3d(Solid{far.mesh()}, {.radius = 0.2});
    }
    SECTION("a cavity, bodies that overlap, and bodies far apart") {
        Soup soup = Soup(cube).add(Box3{{0.8, 0.8, 0.8}, {0.2, 0.2, 0.2}});
        soup.add(Box3{{0.9, 0.3, 0.3}, {1.5, 0.7, 0.7}});
        soup.add(Box3{{9000, 9000, 9000}, {9000.5, 9000.5, 9000.01}});
        const auto points = sample_and_judge_3d(Solid{soup.mesh()}, {.radius = 0.1});
        CHECK(std::ranges::none_of(points, [](const Place& point) {
            return std::ranges::min(point) > 0.2 && std::ranges::max(point) < 0.8;
        }));
    }
    SECTION("a wall that an inset only just leaves, or takes away") {
        const Soup soup = Soup().add(Box3{.high = {6, 6, 6}}).add(Box3{{7, 0, 0}, {37, 2, 30}});
        for (const double inset : {0.99, 0.9995, 1.0, 1.0005, 1.01}) {
            CAPTURE(inset);
            const auto points = sample_and_judge_3d(Solid{soup.mesh(), inset}, {.radius = 2});
            CHECK(std::ranges::any_of(points, [](Place at) { return at[0] > 7; }) == (inset < 1));
        }
    }
    SECTION("faces that wind either way") {
        Soup soup = cube;
        std::swap(soup.triangles[3][0], soup.triangles[3][1]);
        CHECK(same_rows(sample_on_subject(Solid{soup.mesh()}, {.radius = 0.15}),
                        sample_on_subject(Solid{cube.mesh()}, {.radius = 0.15})));
    }
}

TEST_CASE("a mask in space is filled, and nothing else is", "[space]") {
    const Volume mask({2, 3, 4}, [](int x, int y, int z) { return x == 1 && y > 0 && z == 2; });
    const auto points = sample_on_subject(Box3{}, {.radius = 0.05, .mask = mask.map()});
    const CheckReport3 report =
        check(cloud_of(points), Box3{{0.5, 1.0 / 3, 0.5}, {1, 1, 0.75}}, {.radius = 0.05});
    CHECK(report.outside == 0);
    CHECK(report.too_close == 0);
    CHECK(report.largest_gap <= 1.001 * 0.05);
}

TEST_CASE("every domain in space gives an exact count", "[space]") {
    const std::uint64_t count = GENERATE(1, 2, 4000, 8192);
    CAPTURE(count);
    const Soup soup = ring(16, 8);
    const std::vector<float> shades = at_vertices(soup, [](Place at) { return std::abs(at[0]); });
    const Volume ramp({5, 1, 2}, [](int x, int, int z) { return (x + z) / 5.0; });
    for (const Boundary boundary : {Boundary::hard, Boundary::periodic}) {
        CHECK(sample_and_judge_3d(Box3{}, {.count = count, .boundary = boundary}).size() == count);
    }
    CHECK(sample_on_subject(Box3{}, {.count = count, .density = ramp.map()}).size() == count);
    CHECK(sample_on_subject(Solid{cube.mesh(), 0.1}, {.count = count}).size() == count);
    CHECK(sample_and_judge_3d(Surface{soup.mesh()}, {.count = count}).size() == count);
    CHECK(sample_on_subject(Surface{soup.mesh(), shades.data()}, {.count = count}).size() == count);
    if (count == 2)
        CHECK(sample_on_subject(Box3{}, {.count = 2, .boundary = Boundary::open}).size() == 2);
}

TEST_CASE("a progressive set in space has the same points, and spreads its first", "[space]") {
    const Soup soup = ring(16, 8);
    for (const Domain3& domain :
         {Domain3(Box3{}), Domain3(Solid{cube.mesh()}), Domain3(Surface{soup.mesh()})}) {
        CAPTURE(domain.index());
        auto plain = sample_on_subject(domain, {.radius = 0.08});
        auto ordered = sample_on_subject(domain, {.radius = 0.08, .progressive = true});
        const double spacing = sample_on_subject(domain, {.count = 100}).summary().radius;
        const CheckReport3 prefix =
            check(cloud_of(std::span(ordered).first(100)), domain, {.radius = spacing});
        CHECK(prefix.min_distance > 0.68 * spacing);
        CHECK(prefix.largest_gap < 1.7 * spacing);
        std::ranges::sort(plain);
        std::ranges::sort(ordered);
        CHECK(same_bytes(plain, ordered));
    }
}

TEST_CASE("any mixture of options in space keeps its promises", "[space]") {
    for (std::uint64_t seed = 0; seed < 100; ++seed) check_mixture(seed);
}

TEST_CASE("so do five thousand more", "[space][.long]") {
    for (std::uint64_t seed = 100; seed < 5100; ++seed) check_mixture(seed);
}

TEST_CASE("a buffer of `count_bound` rows always fits, and a short one is refused", "[space]") {
    const Soup soup = ring(16, 8);
    const Options options = on_subject({.radius = 0.2});
    Sampler sampler;
    for (const Domain3& domain :
         {Domain3(Box3{}), Domain3(Solid{soup.mesh()}), Domain3(Surface{soup.mesh()})}) {
        Places out(count_bound(domain, options));
        out.resize(sampler.sample_into(domain, options, std::span(out)).count);
        CHECK(same_bytes(out, sample(domain, options)));
        CHECK_THROWS_AS(sampler.sample_into(domain, options, std::span(out).subspan(1)),
                        InvalidRequest);
    }
}

TEST_CASE("a bad request in space is refused, with its cause", "[space]") {
    const Options plain{.radius = 0.1};
    require_refusal(Box3{.high = {1, 1, 0}}, plain, "box");
    require_refusal(Box3{}, {.radius = 1e-9}, "points");
    require_refusal(Box3{}, {.radius = 2, .boundary = Boundary::periodic}, "period");
    require_refusal(Box3{}, {.classes = {{0.1}}}, "class");
    require_refusal(Solid{cube.mesh(), -1}, plain, "inset");
    require_refusal(Solid{cube.mesh()}, {.radius = 1e-9}, "points");
    require_refusal(Solid{cube.mesh(), 0.1}, {.radius = 1e-4}, "points");
    require_refusal(Solid{cube.mesh(), 0.6}, {.count = 5}, "5");
    const Soup fin =
        Soup(cube).add({1, 0, 0}, {2, 0, 0}, {2, 1, 1}).add({1, 0, 0}, {2, 1, 1}, {2, 0, 0});
    require_refusal(Solid{fin.mesh()}, {.radius = 1}, "back to back");
    require_refusal(Surface{cube.mesh()}, {.radius = 1e-9}, "points");
    require_refusal(Surface{cube.mesh()}, {.radius = 0.1, .boundary = Boundary::open}, "boundary");
    require_refusal(Surface{}, plain, "triangles");

    Soup soup = cube;
    soup.triangles.pop_back();
    require_refusal(Solid{soup.mesh()}, plain, "not closed, so it has no inside: 3 of its edges");
    const std::vector<float> shades = at_vertices(soup, [](Place at) { return at[0] - 0.5; });
    require_refusal(Surface{soup.mesh(), shades.data()}, plain, "vertex 0 is -0.5");
    soup.triangles[4][1] = 36;
    require_refusal(Surface{soup.mesh()}, plain, "triangle 4 names vertex 36");
    soup.vertices[7][2] = NAN;
    require_refusal(Surface{soup.mesh()}, plain, "vertex 7");
    const Soup line = Soup().add({0, 0, 0}, {1, 1, 1}, {2, 2, 2});
    require_refusal(Surface{line.mesh()}, plain, "no area");
    const Volume bad({2, 2, 2}, [](int x, int y, int z) { return x * y * z == 1 ? NAN : 1; });
    require_refusal(Box3{}, {.radius = 0.1, .density = bad.map()}, "nan");
}

}  // namespace dartfield::test
