// What only the cuda backend does with a cloud: device memory, and uploads in parcels.
#include "tests/sampler/clouds.hpp"
#include "tests/sampler/device_memory.hpp"

namespace dartfield::test {
namespace {

Indices thin_onto_device(Sampler& sampler, const Cloud& cloud, const Options& options) {
    DeviceBuffer<std::uint64_t> buffer;
    const IndexSpan out{buffer.reserve(cloud.count), cloud.count, Memory::device};
    // Memory that is used again may hold the right answer already.
    REQUIRE(cudaMemset(out.data, 0, out.capacity * sizeof *out.data) == cudaSuccess);
    const Summary summary = sampler.thin_into(cloud, options, out);
    CHECK(summary.backend == Backend::cuda);
    return download(out.data, summary.count);
}

void check_each_memory(const Cloud& on_host, const Options& options) {
    CAPTURE(on_host.dimension, on_host.is_float32, options.count.has_value(), options.progressive);
    const Thinned expected = thin(on_host, on_cpu(options));

    DeviceBuffer<std::byte> records;
    const std::size_t bytes = on_host.count * on_host.point_bytes;
    REQUIRE(cudaMemcpy(records.reserve(bytes), on_host.data, bytes, cudaMemcpyDefault) ==
            cudaSuccess);
    Cloud on_device = on_host;
    on_device.data = records.data();
    on_device.memory = Memory::device;

    Sampler sampler;
    for (const Cloud& cloud : {on_host, on_device}) {
        CAPTURE(cloud.memory);
        const Thinned thinned = sampler.thin(cloud, on_subject(options));
        CHECK(thinned.summary.radius == expected.summary.radius);
        CHECK(same_bytes(thinned.indices, expected.indices));
        CHECK(same_bytes(thin_onto_device(sampler, cloud, options), expected.indices));
    }
}

}  // namespace

TEST_CASE("thin gives the CPU's bytes, with the cloud and the indices in either memory") {
    subject_backend();
    const Places places = scanned(100'000) + scattered(20'000) + scattered(3, {}, 1e30);
    for (const Options& options :
         {Options{.radius = 0.01}, Options{.radius = 0.02, .progressive = true},
          Options{.count = 8192, .seed = 1}, Options{.count = 5000, .progressive = true}}) {
        for (const int dimension : {2, 3}) {
            check_each_memory(Records<float>(places, dimension).cloud(), options);
            check_each_memory(Records<double>(places, dimension).cloud(), options);
        }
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
