// `thin` is dart throwing on a cloud, whatever the cloud is like.
#include <bit>
#include <cfloat>
#include <numbers>
#include <string>

#include "dartfield/check.hpp"
#include "sampler/pattern/darts.hpp"
#include "tests/sampler/clouds.hpp"
#include "tests/sampler/truth.hpp"

namespace dartfield::test {
namespace {

Places places_of(const Cloud& cloud) {
    const std::size_t size = cloud.is_float32 ? sizeof(float) : sizeof(double);
    const std::size_t step = cloud.point_bytes != 0 ? cloud.point_bytes / size : cloud.dimension;
    Places places(cloud.count);
    for (std::size_t index = 0; index < cloud.count; ++index) {
        for (int axis = 0; axis < cloud.dimension; ++axis) {
            const std::size_t at = index * step + axis;
            places[index][axis] = cloud.is_float32 ? static_cast<const float*>(cloud.data)[at]
                                                   : static_cast<const double*>(cloud.data)[at];
        }
    }
    return places;
}

double distance(const Point3<double>& a, const Point3<double>& b) {
    const auto square = [&](int axis) { return (a[axis] - b[axis]) * (a[axis] - b[axis]); };
    return std::sqrt(square(0) + square(1) + square(2));
}

/// The definition: one dart at a time, against every point so far, until there are `most`.
Indices thin_plainly(const Cloud& cloud, double radius, std::uint64_t seed,
                     std::size_t most = SIZE_MAX) {
    using detail::golden_step;
    using detail::mix;
    const Places places = places_of(cloud);
    std::vector<std::pair<std::uint64_t, std::uint64_t>> darts(cloud.count);
    for (std::uint64_t index = 0; index < cloud.count; ++index)
        darts[index] = {mix(mix(mix(seed + golden_step)) + index * golden_step) >> 32, index};
    std::ranges::sort(darts);
    Indices kept;
    for (const auto& dart : darts) {
        const auto is_near = [&](std::uint64_t other) {
            return distance(places[dart.second], places[other]) < radius;
        };
        if (kept.size() < most && std::ranges::none_of(kept, is_near)) kept.push_back(dart.second);
    }
    std::ranges::sort(kept);
    return kept;
}

void check_definition(Sampler& sampler, const Cloud& cloud, double radius, std::uint64_t seed = 0) {
    CAPTURE(cloud.count, cloud.dimension, cloud.is_float32, radius, seed);
    const Thinned thinned = sampler.thin(cloud, on_subject({.radius = radius, .seed = seed}));
    CHECK(same_bytes(thinned.indices, thin_plainly(cloud, radius, seed)));
    CHECK(thinned.summary.count == thinned.indices.size());
    CHECK(thinned.summary.radius == radius);
    CHECK(thinned.summary.backend == subject_backend());
}

std::size_t kept_of(const Places& places, const Options& options) {
    return thin(cloud_of(places), on_subject(options)).indices.size();
}

std::string refusal_of(const Cloud& cloud, const Options& options) {
    try {
        static_cast<void>(thin(cloud, options));
    } catch (const InvalidRequest& error) {
        return error.what();
    }
    return "accepted";
}

}  // namespace

TEST_CASE("thin equals one dart at a time, in each dimension and type") {
    Sampler sampler;
    for (const int dimension : {2, 3}) {
        check_definition(sampler, Records<float>(scattered(20'000), dimension).cloud(), 0.15, 1);
        check_definition(sampler, Records<double>(scanned(3000), dimension).cloud(), 0.02,
                         UINT64_MAX);
    }
    for (const std::size_t count : {1, 2, 5, 128, 257, 1100})
        check_definition(sampler, cloud_of(scattered(count)), 0.1, count);
}

TEST_CASE("thin equals one dart at a time, at any size and distance from the origin") {
    Sampler sampler;
    const auto check_on = [&](const Places& places, double radius) {
        check_definition(sampler, cloud_of(places), radius);
    };
    // Where cells start to be numbered in another way, and on to where few numbers are left.
    for (const double far : {5e5, 0x1p26, 0x1p27, 1e11, 0x1p48, 0x1p49, 1e15}) {
        check_on(scattered(700, {far - 0.4, -far - 0.4, far - 0.4}, 0.8), 0.1);
        check_on(scattered(400, {}, 0.5) + scattered(300, {-far, far, 0}, 0.5), 0.11);
    }
    for (const double scale : {1e-148, 1e-20, 1e149})
        check_on(scattered(700, {}, scale), 0.1 * scale);
    check_on(scattered(900) + scattered(9, {}, 1e30) + Places(9, {FLT_MAX, 0, -1e150}), 0.1);
    check_on(scattered(900) + scattered(901, {0.5, 0.5, 0.5}, 1e-9), 1e-10);
    check_on(scattered(900), 1e150);
    // Rows are hashed in pieces, whose ends this crosses.
    Places rod = scattered(3000);
    for (auto& place : rod) place[0] = 1200 * place[0] - 600;
    check_on(rod, 1);
}

TEST_CASE("the checker finds a thinned cloud spaced, and each dropped point near a kept one") {
    const auto [places, radius] = GENERATE(table<Places, double>({
        {scattered(40'000), 0.06},
        {scanned(40'000), 0.003},
        {scattered(20'000) + scattered(20'001, {0.5, 0.5, 0.5}, 0.02), 0.004},
        {scattered(20'000, {5e5, 4.5e6, 300}) + scattered(20'001) + scattered(9, {}, 1e12), 0.05},
    }));
    Places kept;
    for (const std::uint64_t index : thin(cloud_of(places), on_subject({.radius = radius})).indices)
        kept.push_back(places[index]);
    const CheckReport3 report = check_subset(cloud_of(kept), cloud_of(places), {.radius = radius});
    CHECK(report.min_distance >= radius);
    CHECK(report.largest_gap < radius);
    CHECK(report.largest_gap > 0.99 * radius);
}

TEST_CASE("points exactly a radius apart are both kept, as float64 measures it") {
    Sampler sampler;
    for (const double radius : {0.1, 0.2, 0.3, std::sqrt(0.02), std::sqrt(0.05)}) {
        check_definition(sampler, cloud_of(lattice(10, 0.1)), radius);
        check_definition(sampler, Records<float>(lattice(10, 0.1), 3).cloud(), radius);
    }
    CHECK(kept_of(lattice(10, 0.25), {.radius = 0.25}) == 1000);
    CHECK(kept_of(lattice(10, 0.25), {.radius = std::nextafter(0.25, 1)}) <= 500);
    // The square of this radius is over 2.
    CHECK(kept_of({{0, 0, 0}, {1, 1, 0}}, {.radius = std::numbers::sqrt2}) == 2);
}

TEST_CASE("a count is met exactly, by the first points to be kept at the radius that is reported") {
    Sampler sampler;
    const Places places = GENERATE(scattered(1500), scanned(1500), lattice(11, 0.1),
                                   scattered(1200) + scattered(9, {}, 1e30));
    for (const std::uint64_t count :
         {std::size_t{1}, std::size_t{2}, std::size_t{60}, std::size_t{700}, places.size()}) {
        CAPTURE(places.size(), count);
        const Thinned thinned =
            sampler.thin(cloud_of(places), on_subject({.count = count, .seed = 3}));
        const double radius = thinned.summary.radius;
        CHECK(thinned.indices.size() == count);
        CHECK(same_bytes(thinned.indices, thin_plainly(cloud_of(places), radius, 3, count)));
        if (count > 1) CHECK(kept_of(places, {.radius = 2 * radius, .seed = 3}) < count);
    }
}

TEST_CASE("the radius for a count is nearly the largest there is") {
    const Places places = GENERATE(scattered(30'000), scanned(30'000),
                                   scanned(15'000) + scattered(15'000, {5e5, 4.5e6, 300}));
    for (const std::uint64_t count : {4000, 8192}) {
        const Summary summary = thin(cloud_of(places), on_subject({.count = count})).summary;
        CHECK(summary.count == count);
        CHECK(kept_of(places, {.radius = summary.radius}) >= count);
        CHECK(kept_of(places, {.radius = 1.01 * summary.radius}) < count);
    }
    CHECK(thin(cloud_of(lattice(20, 0.25)), on_subject({.count = 4000})).summary.radius == 0.25);
}

TEST_CASE("a count may take every distinct point, and no more") {
    const Places twice =
        scattered(500) + scattered(500) + Places{{0, 0, 0}, {-0.0, 0, 0}, {1e-40, 0, 0}};
    const Summary summary = thin(cloud_of(twice), on_subject({.count = 502})).summary;
    CHECK(summary.count == 502);
    CHECK(summary.radius == 1e-40);
    CHECK_THAT(refusal_of(cloud_of(twice), on_subject({.count = 503})),
               ContainsSubstring("only 502 distinct points"));
    CHECK_THAT(refusal_of(cloud_of(twice), on_subject({.count = 2000})),
               ContainsSubstring("only 1003 points"));
}

// Quadratic time would not end.
TEST_CASE("thin copes with a million copies of a point, and with cells that stay empty") {
    CHECK(kept_of(Places(1'000'000, {1, 2, 3}), {.radius = 0.5}) == 1);
    CHECK(kept_of(lattice(40, 1), {.radius = 0x1p-70}) == 64'000);
}

TEST_CASE("a progressive order has the same points, and spreads each prefix in spite of outliers") {
    const bool is_volume = GENERATE(false, true);
    const Places places =
        (is_volume ? scattered(20'000) : scanned(20'000)) + scattered(3, {}, 1e30);
    Options options = on_subject({.radius = is_volume ? 0.08 : 0.02, .progressive = true});
    Indices order = thin(cloud_of(places), options).indices;

    double least = HUGE_VAL;
    for (std::size_t last = 1; last < order.size(); ++last) {
        for (std::size_t other = 0; other < last; ++other)
            least = std::min(least, distance(places[order[last]], places[order[other]]));
        const auto count = static_cast<double>(last + 1);
        const double spacing = is_volume ? std::cbrt(0.7336 / count) : std::sqrt(0.69656 / count);
        if (count >= 10) REQUIRE(least >= 0.6 * spacing);
    }
    std::ranges::sort(order);
    options.progressive = false;
    CHECK(same_bytes(order, thin(cloud_of(places), options).indices));
}

TEST_CASE("thinning is pinned, for any number of threads") {
    const auto hash_of = [threads = GENERATE(1, 2, 7)](const Cloud& cloud, Options options) {
        options.threads = threads;
        const Thinned thinned = thin(cloud, on_subject(options));
        auto hash = std::bit_cast<std::uint64_t>(thinned.summary.radius);
        for (const std::uint64_t index : thinned.indices) hash = detail::mix(hash + index);
        return hash;
    };
    CHECK(hash_of(cloud_of(scattered(100'000)), {.radius = 0.04}) == 0x95c8bcc33528d2c8);
    CHECK(hash_of(Records<float>(scanned(20'000), 2).cloud(), {.count = 3000, .seed = 1}) ==
          0x4643951d544f38a4);
    CHECK(hash_of(cloud_of(scanned(5000) + scattered(5001, {}, 0.01)),
                  {.radius = 1e-4, .progressive = true, .seed = 2}) == 0xacd6f41c6c20090f);
}

TEST_CASE("thin_into fills the caller's memory, or leaves it alone") {
    Sampler sampler;
    const Places places = scattered(2000);
    const Options options = on_subject({.radius = 0.1});
    Indices expected = sampler.thin(cloud_of(places), options).indices;
    Indices buffer(expected.size() + 1, 7);
    CHECK_THROWS_WITH(
        sampler.thin_into(cloud_of(places), options, {buffer.data(), expected.size() - 1}),
        ContainsSubstring("do not fit"));
    CHECK(std::ranges::count(buffer, 7) == std::ssize(buffer));
    CHECK(sampler.thin_into(cloud_of(places), options, {buffer.data(), buffer.size()}).count ==
          expected.size());
    expected.push_back(7);
    CHECK(buffer == expected);
}

TEST_CASE("an empty cloud gives nothing") {
    CHECK(thin({}, on_subject({.radius = 1, .progressive = true})).indices.empty());
    CHECK(Sampler().thin_into({}, on_subject({.radius = 1}), {}).count == 0);
}

TEST_CASE("thin reports progress, and can be stopped") {
    Sampler sampler;
    const Places places = scattered(3000);
    std::vector<double> shares;
    Options options = on_subject({.count = 500, .progressive = true, .progress = [&](double share) {
                                      shares.push_back(share);
                                  }});
    const Indices expected = sampler.thin(cloud_of(places), options).indices;
    CHECK(std::ranges::is_sorted(shares));
    CHECK(shares.back() == 1);

    const std::stop_source source;
    options.stop = source.get_token();
    options.progress = [&](double share) {
        if (share > 0.1) source.request_stop();
    };
    CHECK_THROWS_AS(sampler.thin(cloud_of(places), options), Cancelled);
    CHECK(sampler.thin(cloud_of(places), on_subject({.count = 500, .progressive = true})).indices ==
          expected);
}

TEST_CASE("the first bad coordinate is refused with its index") {
    Places places = scattered(70'000);
    places[69'999][0] = NAN;
    places[41'234] = {1, 2, GENERATE(double{NAN}, HUGE_VAL, -HUGE_VAL, 1e151)};
    CHECK_THAT(refusal_of(cloud_of(places), on_subject({.radius = 0.1})),
               ContainsSubstring("point 41234 of the cloud is (1, 2, "));
}

TEST_CASE("what does not apply to a cloud is refused by name") {
    const Places places = scattered(10);
    const auto check_refusal = [&](const Options& options, const std::string& words) {
        CHECK_THAT(refusal_of(cloud_of(places), options), ContainsSubstring(words));
    };
    const Picture picture{1, 1, {1}};
    const std::vector<Point2<double>> corners{{0, 0}, {1, 0}, {0, 1}};
    const Ring ring{corners};
    check_refusal({.classes = {{0.1}}}, "no classes");
    check_refusal({.radius = 1, .boundary = Boundary::periodic}, "no periodic or open boundary");
    check_refusal({.radius = 1, .polygon = {&ring, 1}}, "no polygon");
    check_refusal({.radius = 1, .mask = picture.map()}, "no mask");
    check_refusal({.radius = 1, .density = picture.map()}, "no density map");
    check_refusal({.spacing = picture.map()}, "no spacing map");
    check_refusal({.radius = 1, .fixed = corners}, "no fixed points");
    check_refusal({.radius = 1, .fixed_3d = places}, "no fixed points");
    check_refusal({.radius = 1, .backend = Backend::raster}, "no raster backend");
    check_refusal({}, "nothing sets the spacing");
    check_refusal({.radius = 1e-200}, "from 1e-150 to 1e+150");
    CHECK_THAT(refusal_of({places.data(), 5, 4}, {.radius = 1}), ContainsSubstring("give 2 or 3"));
    CHECK_THAT(refusal_of({.data = places.data(), .count = 5, .memory = Memory::device},
                          on_cpu({.radius = 1})),
               ContainsSubstring("cannot use device memory"));
}

}  // namespace dartfield::test
