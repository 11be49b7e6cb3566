// What only the cuda backend does with a cloud: device memory, and uploads in parcels.
#include "tests/sampler/clouds.hpp"
#include "tests/sampler/device_memory.hpp"

namespace dartfield::test {

TEST_CASE("a cloud and its indices may each be on the device") {
    subject_backend();
    const Places places = scanned(200'000);
    const Options options =
        GENERATE(Options{.radius = 0.01}, Options{.count = 5000, .progressive = true});
    const Indices expected = thin(cloud_of(places), on_cpu(options)).indices;

    DeviceBuffer<Point3<double>> points;
    REQUIRE(cudaMemcpy(points.reserve(places.size()), places.data(), std::span(places).size_bytes(),
                       cudaMemcpyDefault) == cudaSuccess);
    const Cloud on_device{.data = points.data(), .count = places.size(), .memory = Memory::device};
    Sampler sampler;
    CHECK(same_bytes(sampler.thin(on_device, options).indices, expected));

    for (const Cloud& cloud : {on_device, cloud_of(places)}) {
        DeviceBuffer<std::uint64_t> buffer;
        const IndexSpan out{buffer.reserve(expected.size()), expected.size(), Memory::device};
        REQUIRE(cudaMemset(out.data, 0, std::span(expected).size_bytes()) == cudaSuccess);
        const Summary summary = sampler.thin_into(cloud, options, out);
        CHECK(summary.backend == Backend::cuda);
        Indices indices(summary.count);
        REQUIRE(cudaMemcpy(indices.data(), out.data, std::span(indices).size_bytes(),
                           cudaMemcpyDefault) == cudaSuccess);
        CHECK(same_bytes(indices, expected));
    }
}

TEST_CASE("a cloud or indices on the host that claim to be on the device are refused") {
    const Options options = on_subject({.radius = 0.1});
    const Places places = scattered(1000);
    Indices indices(places.size());
    Sampler sampler;
    CHECK_THROWS_WITH(
        sampler.thin({.data = places.data(), .count = places.size(), .memory = Memory::device},
                     options),
        ContainsSubstring("the cloud is not in the memory"));
    CHECK_THROWS_WITH(sampler.thin_into(cloud_of(places), options,
                                        {indices.data(), indices.size(), Memory::device}),
                      ContainsSubstring("the buffer is not in the memory"));
    CHECK(sampler.thin(cloud_of(places), options).indices ==
          thin(cloud_of(places), on_cpu(options)).indices);
}

TEST_CASE("a cloud of several parcels gives the CPU's indices", "[large]") {
    const Places places = scattered(3'000'000);
    const Options options = on_subject({.radius = GENERATE(0.015, 0.002)});
    CHECK(same_bytes(thin(cloud_of(places), options).indices,
                     thin(cloud_of(places), on_cpu(options)).indices));
}

}  // namespace dartfield::test
