#include "bench/timing.hpp"

#include <algorithm>
#include <chrono>
#include <vector>

#ifdef DARTFIELD_HAS_CUDA
#include "bench/graph.hpp"
#include "sampler/cuda/runtime.cuh"
#endif
#ifdef DARTFIELD_HAS_GL
#include "dartfield/gl.hpp"
#include "render/objects.hpp"
#endif

namespace dartfield::bench {

Row median_of_runs(Options options, const std::function<std::uint64_t(const Options&)>& run) {
    using Clock = std::chrono::steady_clock;
    run(options);
    std::vector<Row> rows;
    for (double total = 0; rows.size() < 3 || rows.size() % 2 == 0 || total < 0.5;) {
        ++options.seed;
        Row& row = rows.emplace_back();
        const Clock::time_point start = Clock::now();
        row.count = run(options);
        row.seconds = std::chrono::duration<double>(Clock::now() - start).count();
        total += row.seconds;
    }
    std::ranges::sort(rows, {}, &Row::seconds);
    Row median = rows[rows.size() / 2];
    median.runs = static_cast<int>(rows.size());
    return median;
}

Row into_reused_host_memory(Sampler& sampler, const Box2& box, const Options& options) {
    std::vector<Point2<float>> buffer(count_bound(box, options));
    return median_of_runs(options, [&](const Options& next) {
        return sampler.sample_into<float>(box, next, buffer).count;
    });
}

Row into_new_host_memory(Sampler& sampler, const Box2& box, const Options& options) {
    return median_of_runs(
        options, [&](const Options& next) { return sampler.sample<float>(box, next).size(); });
}

#ifdef DARTFIELD_HAS_CUDA

namespace cuda = detail::cuda;

Row into_device_memory(Sampler& sampler, const Box2& box, const Options& options) {
    const std::uint64_t room = count_bound(box, options);
    cuda::DeviceBuffer<Point2<float>> buffer;
    const DeviceSpan<float> out{buffer.reserve(room), room};
    return median_of_runs(
        options, [&](const Options& next) { return sampler.sample_into(box, next, out).count; });
}

Row by_graph_launch(Sampler& sampler, const Box2& box, const Options& options) {
    const std::uint64_t room = count_bound(box, options);
    cuda::DeviceBuffer<Point2<float>> buffer;
    cuda::DeviceBuffer<DeviceSummary> summary;
    cuda::DeviceBuffer<std::uint64_t> seed;
    const cuda::Stream stream = cuda::make_stream();
    const StreamCall call{summary.reserve(1), seed.reserve(1), stream.get()};
    const auto host_seed = cuda::make_pinned<std::uint64_t>();
    const auto host_summary = cuda::make_pinned<DeviceSummary>();
    const auto queue = [&] {
        cuda::check(cudaMemcpyAsync(seed.data(), host_seed.get(), sizeof *host_seed,
                                    cudaMemcpyDefault, call.stream),
                    "timing");
        sampler.sample_async(box, options, DeviceSpan<float>{buffer.reserve(room), room}, call);
        cuda::check(cudaMemcpyAsync(host_summary.get(), call.summary, sizeof *host_summary,
                                    cudaMemcpyDefault, call.stream),
                    "timing");
    };
    *host_seed = 0;
    queue();
    cuda::check(cudaStreamSynchronize(call.stream), "timing");
    const cuda::Graph graph = cuda::capture(call.stream, queue);
    return median_of_runs(options, [&](const Options& next) {
        *host_seed = next.seed;
        cuda::check(cudaGraphLaunch(graph.get(), call.stream), "timing");
        cuda::check(cudaStreamSynchronize(call.stream), "timing");
        return host_summary->count;
    });
}

#endif

#ifdef DARTFIELD_HAS_GL

Row into_gl_buffer(Sampler& sampler, const Box2& box, const Options& options) {
    const detail::gl::HeadlessContext context;
    const detail::gl::HeadlessContext::Scope scope(context);
    static_cast<void>(detail::gl::require_context());
    const auto vertices =
        detail::gl::make_buffer(count_bound(box, options) * sizeof(Point2<float>), nullptr, 0);
    const auto command = detail::gl::make_buffer(16, nullptr, 0);
    gl::VertexTarget target({.vertices = vertices.name(), .command = command.name()});
    return median_of_runs(options, [&](const Options& next) {
        const Summary summary = target.fill(sampler, box, next);
        glFinish();
        return summary.count;
    });
}

#endif

}  // namespace dartfield::bench
