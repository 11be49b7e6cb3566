// Device memory and streams, through C. The library has a CUDA runtime of its own, so this also
// shows that it shares memory and streams with the caller's.
#include <cuda_runtime.h>

#include "tests/c/calls.hpp"

namespace dartfield::test {
namespace {

/// Zeroed memory that both the host and the device can reach.
template <typename Value>
auto managed(size_t count = 1) {
    Value* values = nullptr;
    REQUIRE(cudaMallocManaged(&values, count * sizeof(Value)) == cudaSuccess);
    std::fill_n(values, count, Value{});
    return std::unique_ptr<Value, decltype(&cudaFree)>(values, cudaFree);
}

constexpr size_t capacity = 12'000;

}  // namespace

TEMPLATE_TEST_CASE("device memory gets the bytes of C++", "", double, float) {
    skip_without(DARTFIELD_BACKEND_CUDA);
    int32_t device = 0;
    const dartfield_options options{.radius = 0.01, .dtype = dtype_of<TestType>, .device = &device};
    const auto out = managed<Point2<TestType>>(capacity);
    dartfield_summary summary{};
    const auto sample_into_device = [&] {
        return dartfield_sample_into_device(new_sampler().get(), &unit_square, &options, out.get(),
                                            capacity * sizeof *out, &summary);
    };
    require_ok(sample_into_device());
    CHECK(summary.backend == DARTFIELD_BACKEND_CUDA);
    CHECK(std::vector(out.get(), out.get() + summary.count) ==
          cpp_points<TestType>({.radius = 0.01}));

    device = 1000;
    CHECK(sample_into_device() != DARTFIELD_OK);
    CHECK_THAT(dartfield_last_error(), ContainsSubstring("1000"));
}

TEMPLATE_TEST_CASE("a stream gets the points, with a seed from the device", "", double, float) {
    skip_without(DARTFIELD_BACKEND_CUDA);
    cudaStream_t stream = nullptr;
    REQUIRE(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking) == cudaSuccess);
    const std::unique_ptr<CUstream_st, decltype(&cudaStreamDestroy)> owner(stream,
                                                                           cudaStreamDestroy);
    const auto out = managed<Point2<TestType>>(capacity);
    const auto summary = managed<dartfield_device_summary>();
    const auto seed = managed<uint64_t>();
    *seed = 4;
    const dartfield_options options{.radius = 0.01, .seed = 3, .dtype = dtype_of<TestType>};
    const dartfield_stream_call call{
        .summary = summary.get(), .seed = seed.get(), .stream = stream};

    auto expected = cpp_points<TestType>({.radius = 0.01, .seed = 7});
    const size_t needed = expected.size();
    const size_t room = GENERATE(capacity, size_t{6000});
    expected.resize(std::min(needed, room));

    const auto sampler = new_sampler();
    require_ok(dartfield_sample_async(sampler.get(), &unit_square, &options, out.get(),
                                      room * sizeof *out, &call));
    REQUIRE(cudaStreamSynchronize(stream) == cudaSuccess);
    CHECK(summary->status == (room < needed ? DARTFIELD_DEVICE_TOO_SMALL : DARTFIELD_DEVICE_OK));
    CHECK(summary->needed == needed);
    CHECK(std::vector(out.get(), out.get() + summary->count) == expected);
    CHECK(out.get()[expected.size()] == Point2<TestType>{});
}

}  // namespace dartfield::test
