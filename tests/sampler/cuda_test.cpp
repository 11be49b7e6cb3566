// What only the cuda backend does: device memory, and jobs too large for the sequential reading.
#include <numbers>

#include "tests/sampler/device_memory.hpp"

namespace dartfield::test {

TEMPLATE_TEST_CASE("device memory gets the CPU's bytes", "", double, float) {
    const Options options =
        on_subject(GENERATE(Options{.radius = 0.003}, Options{.count = 70'000}));
    const auto expected = sample<TestType>({}, on_cpu(options));
    DeviceBuffer<Point2<TestType>> buffer;
    const DeviceSpan<TestType> out{buffer.reserve(expected.size()), expected.size()};
    CHECK(Sampler().sample_into({}, options, out).count == expected.size());
    CHECK(same_bytes(download(out.data, out.capacity), expected));
}

TEST_CASE("device memory that is too small is reported and not overrun") {
    const Options options = on_subject({.radius = 0.01});
    DeviceBuffer<Point2<float>> buffer;
    Point2<float>* const points = buffer.reserve(8000);
    REQUIRE(cudaMemset(points, 0, 8000 * sizeof *points) == cudaSuccess);
    CHECK_THROWS_WITH(Sampler().sample_into({}, options, DeviceSpan<float>{points, 6000}),
                      ContainsSubstring("do not fit"));
    CHECK(std::ranges::count(download(points + 6000, 2000), Point2<float>{}) == 2000);
}

TEST_CASE("host memory passed as device memory is refused") {
    const Options options = on_subject({.radius = 0.1});
    std::vector<Point2<float>> host(1000);
    Sampler sampler;
    CHECK_THROWS_AS(sampler.sample_into({}, options, DeviceSpan<float>{host.data(), host.size()}),
                    InvalidRequest);
    CHECK(same_bytes(sampler.sample({}, options), sample({}, on_cpu(options))));
}

TEST_CASE("a hundred million points: the CPU's bytes, the right packing, bounded memory",
          "[large]") {
    const Options options = on_subject({.radius = 8.3e-5, .boundary = Boundary::periodic});
    const auto expected = sample({}, on_cpu(options));
    const double packing =
        static_cast<double>(expected.size()) * std::numbers::pi / 4 * std::pow(*options.radius, 2);
    CHECK(std::abs(packing - 0.54707) < 6e-5);

    DeviceBuffer<Point2<double>> buffer;
    const DeviceSpan<double> out{buffer.reserve(expected.size()), expected.size()};
    const std::size_t free_before = free_device_bytes();
    Sampler sampler;
    CHECK(same_bytes(sampler.sample({}, options), expected));
    CHECK(sampler.sample_into({}, options, out).count == expected.size());
    CHECK(same_bytes(download(out.data, out.capacity), expected));
    CHECK(free_before - free_device_bytes() < std::size_t{2} << 30);
}

TEST_CASE("a full GPU is reported, auto goes round it, and the sampler recovers", "[large]") {
    const Options options = on_subject({.radius = 3e-4});
    const auto expected = sample({}, on_cpu(options));
    Sampler sampler;
    CHECK(!sampler.sample({}, on_subject({.radius = 0.1})).empty());
    {
        DeviceBuffer<std::byte> hog;
        static_cast<void>(hog.reserve(free_device_bytes() - (64 << 20)));
        CHECK_THROWS_AS(sampler.sample({}, options), OutOfMemory);
        const auto points = sampler.sample({}, {.radius = options.radius});
        CHECK(points.summary().backend == Backend::cpu);
        CHECK(same_bytes(points, expected));
    }
    const auto points = sampler.sample({}, {.radius = options.radius});
    CHECK(points.summary().backend == Backend::cuda);
    CHECK(same_bytes(points, expected));
}

}  // namespace dartfield::test
