// C gets the points of C++, and can follow and cancel the work.
#include <cstring>
#include <thread>

#include "tests/c/calls.hpp"

namespace dartfield::test {

TEMPLATE_TEST_CASE("new memory gets the bytes of C++", "", double, float) {
    const auto boundary = GENERATE(Boundary::hard, Boundary::periodic, Boundary::open);
    const dartfield_domain domain{.low = {-1, 2}, .high = {0.5, 3}};
    const dartfield_options options{.radius = 0.02,
                                    .seed = ~0ULL,
                                    .boundary = static_cast<dartfield_boundary>(boundary),
                                    .dtype = dtype_of<TestType>};
    const auto expected = cpp_points<TestType>(
        {.radius = 0.02, .boundary = boundary, .seed = ~0ULL}, {{-1, 2}, {0.5, 3}});

    dartfield_points* points = nullptr;
    dartfield_summary summary{};
    require_ok(dartfield_sample(new_sampler().get(), &domain, &options, &points, &summary));
    const Owner<dartfield_points> owner(points, dartfield_points_destroy);
    REQUIRE(summary.count == expected.size());
    CHECK(std::memcmp(dartfield_points_data(points), expected.data(),
                      std::span(expected).size_bytes()) == 0);
    CHECK(summary.radius == 0.02);
    CHECK(summary.backend == DARTFIELD_BACKEND_CPU);
    CHECK(summary.seconds > 0);
}

TEMPLATE_TEST_CASE("the caller's memory takes a count, and is never overrun", "", double, float) {
    const dartfield_options options{.count = 500, .dtype = dtype_of<TestType>};
    uint64_t bound = 0;
    require_ok(dartfield_count_bound(&unit_square, &options, &bound));
    std::vector<Point2<TestType>> out(bound);
    const size_t bytes = std::span(out).size_bytes();

    const auto sampler = new_sampler();
    dartfield_summary summary{};
    const auto sample_into = [&](size_t room) {
        return dartfield_sample_into(sampler.get(), &unit_square, &options, out.data(), room,
                                     &summary);
    };
    CHECK_THAT(refusal(sample_into(bytes - 1)), ContainsSubstring("room for 499"));
    CHECK(out.back() == Point2<TestType>{});
    require_ok(sample_into(bytes));
    CHECK(out == cpp_points<TestType>({.count = 500}));
    CHECK(summary.radius == sample<TestType>({}, {.count = 500}).summary().radius);
}

TEST_CASE("a named backend runs if it is listed as available, and is refused if not") {
    const auto backend = GENERATE(as<dartfield_backend>(), DARTFIELD_BACKEND_CUDA,
                                  DARTFIELD_BACKEND_CPU, DARTFIELD_BACKEND_RASTER);
    const dartfield_backend_status listed = status_of(backend);
    CAPTURE(dartfield_backend_name(backend), listed.detail);
    CHECK(std::strlen(listed.detail) > 0);

    const dartfield_options options{.radius = 0.02, .backend = backend};
    const auto expected = cpp_points({.radius = 0.02});
    std::vector<Point2<double>> out(expected.size());
    dartfield_summary summary{};
    const dartfield_status status =
        dartfield_sample_into(new_sampler().get(), &unit_square, &options, out.data(),
                              std::span(out).size_bytes(), &summary);
    REQUIRE(status == (listed.available ? DARTFIELD_OK : DARTFIELD_BACKEND_UNAVAILABLE));
    if (!listed.available) return;
    CHECK(summary.backend == backend);
    CHECK(out == expected);
}

TEST_CASE("progress is reported, and its callback can cancel") {
    std::vector<double> shares;
    const auto record = [](double share, void* list) -> int32_t {
        static_cast<std::vector<double>*>(list)->push_back(share);
        return 0;
    };
    const auto sampler = new_sampler();
    const auto cancel = [](double, void*) -> int32_t { return 1; };
    CHECK(try_sample(sampler.get(), {.radius = 0.01, .progress = {cancel}}) == DARTFIELD_CANCELLED);
    require_ok(try_sample(sampler.get(), {.radius = 0.01, .progress = {record, &shares}}));
    CHECK(!shares.empty());
    CHECK(std::ranges::is_sorted(shares));
}

TEST_CASE("another thread stops a call that has begun") {
    dartfield_stop* stop = nullptr;
    require_ok(dartfield_stop_create(&stop));
    const Owner<dartfield_stop> owner(stop, dartfield_stop_destroy);
    const auto sampler = new_sampler();
    require_ok(try_sample(sampler.get(), {.radius = 0.1, .stop = stop}));

    const auto stop_from_a_thread = [](double, void* handle) -> int32_t {
        std::thread(dartfield_stop_request, static_cast<dartfield_stop*>(handle)).join();
        return 0;
    };
    CHECK(try_sample(sampler.get(), {.radius = 0.001,
                                     .backend = DARTFIELD_BACKEND_CPU,
                                     .progress = {stop_from_a_thread, stop},
                                     .stop = stop}) == DARTFIELD_CANCELLED);
    require_ok(try_sample(sampler.get(), {.radius = 0.1}));
}

TEST_CASE("versions and names are those of C++") {
    CHECK(dartfield_version() == version());
    CHECK(dartfield_pattern_version() == pattern_version);
    CHECK(dartfield_boundary_name(DARTFIELD_BOUNDARY_OPEN) == name(Boundary::open));
    CHECK(dartfield_backend_name(DARTFIELD_BACKEND_RASTER) == name(Backend::raster));
    CHECK(dartfield_boundary_name(-1) == nullptr);
    CHECK(dartfield_backend_name(4) == nullptr);

    size_t count = 0;
    require_ok(dartfield_backends(nullptr, 0, &count));
    CHECK(count == 3);
}

}  // namespace dartfield::test
