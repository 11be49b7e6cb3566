#include "examples/stereo/pipeline.hpp"

#include <dartfield/dartfield.hpp>

#include "examples/stereo/kernels.hpp"

namespace stereo {

Reconstruction reconstruct(const Pair& pair) {
    const Stream stream_owner = make_stream();
    cudaStream_t stream = stream_owner.get();
    const int width = pair.left.width;
    const int height = pair.left.height;
    const DeviceImage left(pair.left, stream);
    const DeviceImage right(pair.right, stream);
    const DeviceImage<Match> matches(width, height);
    const DeviceImage<Match> claims(width, height);
    const DeviceImage<Disparity> disparity(width, height);
    const DeviceImage<float> density(width, height);
    const MatchImages images{left.view(), right.view(), matches.view(), claims.view(),
                             disparity.view()};
    const Surfaces surfaces{disparity.view()};

    // The box is the image, so a point is a column and a row. The map has not been written yet.
    const dartfield::Box2 box{.high = {static_cast<double>(width), static_cast<double>(height)}};
    const dartfield::Options options{.radius = least_radius_pixels,
                                     .density = dartfield::Map{.data = density.view().pixels,
                                                               .width = width,
                                                               .height = height,
                                                               .row_bytes = density.row_bytes(),
                                                               .memory = dartfield::Memory::device},
                                     .stream = stream};
    // No density gives more points than the radius alone.
    const std::uint64_t room = dartfield::count_bound(box, {.radius = least_radius_pixels});
    const auto points = make_array<dartfield::Point2<float>>(room);
    const auto lifted = make_array<Point3>(room);
    const dartfield::DeviceSpan<float> out{points.get(), room};

    dartfield::Sampler sampler;
    std::uint64_t count = 0;
    Milliseconds milliseconds{};
    for (int frame = 0; frame < 3; ++frame) {
        const Event start = mark(stream);
        match_async(images, stream);
        const Event matched = mark(stream);
        find_density_async(surfaces, density.view(), stream);
        const Event weighed = mark(stream);
        count = sampler.sample_into(box, options, out).count;
        const Event sampled = mark(stream);
        lift_async(surfaces, points.get(), count, lifted.get(), stream);
        const Event end = mark(stream);
        milliseconds = {milliseconds_between(start, matched),
                        milliseconds_between(matched, weighed),
                        milliseconds_between(weighed, sampled), milliseconds_between(sampled, end)};
    }

    std::vector<Point3> cloud(count);
    check(cudaMemcpyAsync(cloud.data(), lifted.get(), count * sizeof(Point3),
                          cudaMemcpyDeviceToHost, stream),
          "downloading the cloud");
    check(cudaStreamSynchronize(stream), "downloading the cloud");
    return {disparity.download(stream), std::move(cloud), milliseconds};
}

}  // namespace stereo
