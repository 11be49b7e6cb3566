// Sampling on the caller's stream, with the host left out.
#include <future>

#include "bench/graph.hpp"
#include "sampler/cuda/cuda_engine.hpp"
#include "sampler/fill.hpp"
#include "tests/sampler/device_memory.hpp"

namespace dartfield::test {
namespace {

using detail::cuda::capture;
using detail::cuda::check;
using detail::cuda::Graph;

/// A stream that does not wait for the default one, and what a call on it needs.
class Pipeline {
public:
    explicit Pipeline(std::uint64_t capacity) {
        subject_backend();
        cudaStream_t stream = nullptr;
        check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "testing");
        stream_.reset(stream);
        out = {points_.reserve(capacity + guard_points), capacity};
        call = {.summary = summary_.reserve(1), .stream = stream};
        check(cudaMemsetAsync(out.data, 0, (capacity + guard_points) * sizeof *out.data, stream),
              "testing");
    }

    /// Waits for the stream.
    DeviceSummary summary() const {
        DeviceSummary summary{};
        check(cudaStreamSynchronize(call.stream), "testing");
        check(cudaMemcpy(&summary, call.summary, sizeof summary, cudaMemcpyDeviceToHost),
              "testing");
        return summary;
    }

    std::vector<Point2<float>> points() const {
        const DeviceSummary done = summary();
        REQUIRE(std::ranges::count(download(out.data + out.capacity, guard_points),
                                   Point2<float>{}) == guard_points);
        return download(out.data, done.count);
    }

    void require_points_of(const Box2& box, const Options& options) const {
        REQUIRE(summary().status == DeviceStatus::ok);
        REQUIRE(summary().needed == summary().count);
        REQUIRE(same_bytes(points(), sample<float>(box, on_cpu(options))));
    }

    DeviceSpan<float> out;
    StreamCall call;

private:
    static constexpr int guard_points = 64;

    detail::cuda::Stream stream_;
    DeviceBuffer<Point2<float>> points_;
    DeviceBuffer<DeviceSummary> summary_;
};

}  // namespace

TEST_CASE("a stream gets the CPU's bytes, thin and tiny boxes included") {
    const Boundary boundary = GENERATE(from_range(all_boundaries));
    const double thinnest = boundary == Boundary::periodic ? 1 : 1e-9;
    const Box2 box = GENERATE_COPY(Box2{.high = {900, 700}}, Box2{.high = {1.1, 1.1}},
                                   Box2{.high = {1500, thinnest}}, Box2{.high = {thinnest, 1500}});
    CAPTURE(name(boundary), box.high);
    const Options options{.radius = 1, .boundary = boundary, .seed = 3};
    const Pipeline pipeline(count_bound(box, options));
    Sampler sampler;
    sampler.sample_async(box, options, pipeline.out, pipeline.call);
    pipeline.require_points_of(box, options);
}

TEST_CASE("batches follow each other on a stream", "[large]") {
    const Box2 box{.high = {13'000, 3000}};
    const Options options{.radius = 0.5};
    const Pipeline pipeline(count_bound(box, options));
    Sampler sampler;
    sampler.sample_async(box, options, pipeline.out, pipeline.call);
    pipeline.require_points_of(box, options);
}

TEST_CASE("the device retries by itself") {
    const Box2 box{.high = {900, 700}};
    const Pipeline pipeline(count_bound(box, {.radius = 1}));
    const detail::Destination out{pipeline.out.data, pipeline.out.capacity,
                                  detail::Precision::float32, true};
    const detail::Lattice lattice =
        detail::make_lattice({.box = box, .precision = out.precision}, 1);

    SECTION("tiles that disagree") {
        const auto engine = detail::make_cuda_engine(0);
        engine->fill_async(lattice, 4, out, pipeline.call);
        pipeline.require_points_of(box, {.radius = 1});
    }
    SECTION("lists that overflow") {
        const auto engine = detail::make_cuda_engine(0, {.records_per_cell = 0.1});
        engine->fill_async(lattice, detail::usual_halo, out, pipeline.call);
        pipeline.require_points_of(box, {.radius = 1});
    }
}

TEST_CASE("a buffer that is too small is reported on the device, and not overrun") {
    const Options options{.radius = 0.01};
    const Pipeline pipeline(5000);
    Sampler sampler;
    sampler.sample_async({}, options, pipeline.out, pipeline.call);
    const auto whole = sample<float>({}, on_cpu(options));
    CHECK(pipeline.summary().status == DeviceStatus::too_small);
    CHECK(pipeline.summary().needed == whole.size());
    CHECK(same_bytes(pipeline.points(), std::span(whole).first(5000)));
}

TEST_CASE("a warm call returns while its stream is held up") {
    const Options options{.radius = 0.003};
    const Pipeline pipeline(count_bound({}, options));
    Sampler sampler;
    sampler.sample_async({}, options, pipeline.out, pipeline.call);
    static_cast<void>(pipeline.summary());

    std::promise<void> release;
    std::future<void> released = release.get_future();
    const auto hold = [](void* future) { static_cast<std::future<void>*>(future)->wait(); };
    check(cudaLaunchHostFunc(pipeline.call.stream, hold, &released), "testing");
    sampler.sample_async({}, {.radius = options.radius, .seed = 1}, pipeline.out, pipeline.call);
    release.set_value();
    pipeline.require_points_of({}, {.radius = options.radius, .seed = 1});
}

TEST_CASE("calls on different streams take turns with the working memory") {
    const auto options = [](std::uint64_t seed) {
        return on_subject({.radius = 5e-4, .seed = seed});
    };
    const Pipeline first(count_bound({}, options(0)));
    const Pipeline second(count_bound({}, options(0)));
    Sampler sampler;
    for (std::uint64_t seed = 0; seed < 6; seed += 3) {
        sampler.sample_async({}, options(seed), first.out, first.call);
        sampler.sample_async({}, options(seed + 1), second.out, second.call);
        CHECK(same_bytes(sampler.sample<float>({}, options(seed + 2)),
                         sample<float>({}, on_cpu(options(seed + 2)))));
        first.require_points_of({}, options(seed));
        second.require_points_of({}, options(seed + 1));
    }
}

TEST_CASE("a graph replays with new seeds, even after the sampler has grown") {
    Options options{.radius = 0.003, .boundary = Boundary::periodic, .seed = 10};
    Pipeline pipeline(count_bound({}, options));
    DeviceBuffer<std::uint64_t> seed;
    pipeline.call.seed = seed.reserve(1);
    Sampler sampler;
    const auto queue = [&] { sampler.sample_async({}, options, pipeline.out, pipeline.call); };
    check(cudaMemsetAsync(seed.data(), 0, sizeof(std::uint64_t), pipeline.call.stream), "testing");
    queue();
    const Graph graph = capture(pipeline.call.stream, queue);

    for (std::uint64_t added = 1; added <= 3; ++added) {
        check(cudaMemcpyAsync(seed.data(), &added, sizeof added, cudaMemcpyHostToDevice,
                              pipeline.call.stream),
              "testing");
        check(cudaGraphLaunch(graph.get(), pipeline.call.stream), "testing");
        options.seed = 10 + added;
        pipeline.require_points_of({}, options);
        CHECK(
            !sampler.sample({}, on_subject({.radius = 1e-3 / static_cast<double>(added)})).empty());
    }
}

TEST_CASE("a capture that would have to allocate is refused") {
    const Pipeline pipeline(count_bound({}, {.radius = 0.002}));
    Sampler sampler;
    if (GENERATE(false, true))
        sampler.sample_async({}, {.radius = 0.1}, pipeline.out, pipeline.call);
    capture(pipeline.call.stream, [&] {
        CHECK_THROWS_WITH(sampler.sample_async({}, {.radius = 0.002}, pipeline.out, pipeline.call),
                          ContainsSubstring("once before the capture"));
    });
    sampler.sample_async({}, {.radius = 0.002}, pipeline.out, pipeline.call);
    pipeline.require_points_of({}, {.radius = 0.002});
}

TEST_CASE("a named device is used, and host pointers are refused") {
    const Pipeline pipeline(200);
    CHECK(sample({}, {.radius = 0.1, .device = 0}).summary().backend == Backend::cuda);
    CHECK_THROWS_WITH(sample({}, {.radius = 0.1, .device = 999}),
                      ContainsSubstring("no CUDA device 999"));
    DeviceSummary on_host{};
    CHECK_THROWS_WITH(
        Sampler().sample_async({}, {.radius = 0.1}, pipeline.out, {.summary = &on_host}),
        ContainsSubstring("the summary is not in"));
}

}  // namespace dartfield::test
