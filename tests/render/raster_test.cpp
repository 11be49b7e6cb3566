// The raster backend through the public calls. `definition_test` holds it to the definition.
#include "tests/render/caller.hpp"

#ifdef DARTFIELD_HAS_CUDA
#include "render/bridge.hpp"
#include "tests/sampler/device_memory.hpp"
#endif

namespace dartfield::test {

TEMPLATE_TEST_CASE("raster gives the CPU's bytes as one sampler grows and shrinks", "", double,
                   float) {
    Sampler sampler = gl::make_sampler();
    for (const Boundary boundary : all_boundaries) {
        for (const Options& spacing :
             {Options{.radius = 0.4}, Options{.radius = 0.006}, Options{.count = 777}}) {
            Options options = on_subject(spacing);
            options.boundary = boundary;
            const Box2 box{{-1.3, 0.1}, {0.2, 0.9}};
            const auto points = sampler.sample<TestType>(box, options);
            REQUIRE(points.summary().backend == Backend::raster);
            REQUIRE(same_bytes(points, sample<TestType>(box, on_cpu(options))));
        }
    }
}

TEST_CASE("a box wider than any texture, and than a stripe, is tiled") {
    const Box2 box{.high = {13'000, 12}};
    const Options options = on_subject({.radius = 1, .threads = 2});
    CHECK(same_bytes(gl::make_sampler().sample(box, options), sample(box, on_cpu(options))));
}

TEST_CASE("the coverage texture is wiped when its marks run out") {
    Sampler sampler = gl::make_sampler();
    // The first job leaves its mark over an area that the next 254 do not reach.
    for (std::uint64_t seed = 0; seed <= 255; ++seed) {
        const Options options = on_subject({.radius = seed % 255 == 0 ? 0.05 : 0.9, .seed = seed});
        REQUIRE(same_bytes(sampler.sample({}, options), sample({}, on_cpu(options))));
    }
}

TEST_CASE("a cancelled raster sampler is as good as new") {
    Sampler sampler = gl::make_sampler();
    const std::stop_source source;
    Options options = on_subject({.radius = 0.05,
                                  .progress = [&](double) { source.request_stop(); },
                                  .stop = source.get_token()});
    CHECK_THROWS_AS(sampler.sample({}, options), Cancelled);
    options = on_subject({.radius = 0.05});
    CHECK(same_bytes(sampler.sample({}, options), sample({}, on_cpu(options))));
}

#ifdef DARTFIELD_HAS_CUDA
TEST_CASE("raster writes device memory where it has interop, and says why not elsewhere") {
    const Caller caller;
    Sampler sampler = gl::make_sampler(gl::Context::current);
    if (!detail::gl::cuda_device_of_context()) {
        CHECK_THROWS_WITH(
            sampler.sample_into({}, on_subject({.radius = 0.1}), DeviceSpan<float>{nullptr, 99}),
            ContainsSubstring("on no CUDA device"));
        return;
    }
    const std::size_t free_before = free_device_bytes();
    const std::size_t count = sampler.sample({}, on_subject({.radius = 5.28e-4})).size();
    const std::size_t bytes_a_point = (free_before - free_device_bytes()) / count;
    CHECK(bytes_a_point < 200);

    // Several tiles and batches.
    const Options options =
        on_subject({.count = 14'000'000, .boundary = Boundary::periodic, .device = 0});
    DeviceBuffer<Point2<float>> buffer;
    const DeviceSpan<float> out{buffer.reserve(*options.count), *options.count};
    CHECK(sampler.sample_into({}, options, out).backend == Backend::raster);
    CHECK(same_bytes(
        download(out.data, out.capacity),
        sample<float>(
            {}, {.count = options.count, .boundary = options.boundary, .backend = Backend::cpu})));
}
#endif

}  // namespace dartfield::test
