// Samplers come and go, and leave nothing behind.
#include "render/bridge.hpp"
#include "tests/render/caller.hpp"

#ifdef DARTFIELD_HAS_CUDA
#include "tests/sampler/device_memory.hpp"
#endif

namespace dartfield::test {
namespace {

/// All of the GPU's free memory, GL's share included. 0 without interop.
std::size_t free_gpu_bytes() {
#ifdef DARTFIELD_HAS_CUDA
    if (detail::gl::cuda_device_of_context()) {
        CHECK(cudaDeviceSynchronize() == cudaSuccess);
        CHECK(cudaGetLastError() == cudaSuccess);
        return free_device_bytes();
    }
#endif
    return 0;
}

void require_flat_over(int cycles, gl::Context context) {
    Caller caller;
    const auto vertices = detail::gl::make_buffer(1 << 12, nullptr, 0);
    const auto command = detail::gl::make_buffer(16, nullptr, 0);
    std::uint64_t points = 0;
    const auto cycle = [&](int seed) {
        Sampler sampler = gl::make_sampler(context);
        gl::VertexTarget target({.vertices = vertices.name(), .command = command.name()});
        points += target
                      .fill(sampler, {},
                            on_subject({.radius = 0.2, .seed = static_cast<std::uint64_t>(seed)}))
                      .count;
    };
    // Drivers fill their own caches first.
    for (int seed = 0; seed < 20; ++seed) cycle(seed);
    glFinish();
    const std::size_t free_before = free_gpu_bytes();
    for (int seed = 0; seed < cycles; ++seed) cycle(seed);
    glFinish();

    CHECK(points > 15U * cycles);
    // The driver's own use wanders by a page or two of 64 KiB.
    CHECK(free_gpu_bytes() + (256 << 10) >= free_before);
    CHECK(Caller::object_count() == 2);
    CHECK(glGetError() == GL_NO_ERROR);
    caller.messages.resize(std::min<std::size_t>(caller.messages.size(), 5));
    CAPTURE(caller.messages);
    CHECK(caller.messages.empty());

    // The driver was indeed being listened to.
    glEnable(0);
    CHECK(!caller.messages.empty());
}

}  // namespace

TEST_CASE("a hundred samplers leave GPU memory flat, and no GL message") {
    require_flat_over(100, GENERATE(gl::Context::current, gl::Context::headless));
}

TEST_CASE("ten thousand samplers leave GPU memory flat, and no GL message", "[.soak]") {
    require_flat_over(10'000, gl::Context::current);
}

}  // namespace dartfield::test
