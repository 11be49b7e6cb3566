// Device memory and streams, through C. The library has a CUDA runtime of its own, so this also
// shows that it shares memory and streams with the caller's.
#include <cuda_runtime.h>

#include "tests/c/space.hpp"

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

template <typename Range>
auto managed_copy(const Range& values) {
    auto copy = managed<typename Range::value_type>(values.size());
    std::ranges::copy(values, copy.get());
    return copy;
}

auto new_stream() {
    cudaStream_t stream = nullptr;
    REQUIRE(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking) == cudaSuccess);
    return std::unique_ptr<CUstream_st, decltype(&cudaStreamDestroy)>(stream, cudaStreamDestroy);
}

/// `c_shades` in pitched device memory, once the copy that this queues in the stream has run.
class DeviceShades {
public:
    explicit DeviceShades(cudaStream_t stream) {
        constexpr size_t packed = c_shades.width * sizeof(float);
        REQUIRE(cudaMallocPitch(&texels_, &pitch_, packed, c_shades.height) == cudaSuccess);
        REQUIRE(cudaMemcpy2DAsync(texels_, pitch_, c_shades.data, packed, packed, c_shades.height,
                                  cudaMemcpyHostToDevice, stream) == cudaSuccess);
        cudaResourceDesc resource{.resType = cudaResourceTypePitch2D};
        resource.res.pitch2D = {.devPtr = texels_,
                                .desc = cudaCreateChannelDesc<float>(),
                                .width = c_shades.width,
                                .height = c_shades.height,
                                .pitchInBytes = pitch_};
        const cudaTextureDesc reading{};
        REQUIRE(cudaCreateTextureObject(&texture_, &resource, &reading, nullptr) == cudaSuccess);
    }
    DeviceShades(const DeviceShades&) = delete;
    DeviceShades& operator=(const DeviceShades&) = delete;
    ~DeviceShades() {
        cudaDestroyTextureObject(texture_);
        cudaFree(texels_);
    }

    [[nodiscard]] dartfield_map as_memory() const {
        return {.data = texels_,
                .width = c_shades.width,
                .height = c_shades.height,
                .row_bytes = pitch_,
                .memory = DARTFIELD_MEMORY_DEVICE};
    }
    [[nodiscard]] dartfield_map as_texture() const { return {.texture = texture_}; }

private:
    void* texels_ = nullptr;
    size_t pitch_ = 0;
    cudaTextureObject_t texture_ = 0;
};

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

TEMPLATE_TEST_CASE("columns in device memory get the bytes of C++", "", double, float) {
    skip_without(DARTFIELD_BACKEND_CUDA);
    const auto out = managed<Point2<TestType>>(capacity);
    const auto radii = managed<TestType>(capacity);
    const auto classes = managed<uint8_t>(capacity);
    const dartfield_columns columns{radii.get(), capacity * sizeof *radii, classes.get(), capacity};
    const dartfield_options options{.dtype = dtype_of<TestType>,
                                    .classes = c_classes.data(),
                                    .class_count = 2,
                                    .density = &c_shades};
    dartfield_summary summary{};
    require_ok(dartfield_sample_columns_into_device(new_sampler().get(), &unit_square, &options,
                                                    out.get(), capacity * sizeof *out, &columns,
                                                    &summary));
    CHECK(summary.backend == DARTFIELD_BACKEND_CUDA);
    CHECK(result_at<TestType>(out.get(), radii.get(), classes.get(), summary.count) ==
          cpp_result<TestType>({.classes = cpp_classes(), .density = cpp_shades}));
}

TEST_CASE("a map that a stream writes on the device gives the points of the host's") {
    skip_without(DARTFIELD_BACKEND_CUDA);
    const auto stream = new_stream();
    const DeviceShades on_device(stream.get());
    const dartfield_map map =
        GENERATE(false, true) ? on_device.as_texture() : on_device.as_memory();
    CHECK(c_result({.radius = 0.01, .density = &map, .stream = stream.get()}) ==
          cpp_result({.radius = 0.01, .density = cpp_shades}));
}

TEMPLATE_TEST_CASE("a mesh on the device gives its points and columns there", "", double, float) {
    skip_without(DARTFIELD_BACKEND_CUDA);
    const auto vertices = managed_copy(wedge);
    const auto triangles = managed_copy(wedge_faces);
    const auto density = managed_copy(wedge_density);
    dartfield_mesh mesh = c_wedge;
    mesh.vertices.data = vertices.get();
    mesh.vertices.memory = DARTFIELD_MEMORY_DEVICE;
    mesh.triangles = triangles->data();
    dartfield_domain surface = c_surface;
    surface.mesh = &mesh;
    surface.density = density.get();

    const auto out = managed<Point3<TestType>>(capacity);
    const auto radii = managed<TestType>(capacity);
    const auto faces = managed<uint32_t>(capacity);
    const auto uv = managed<Point2<TestType>>(capacity);
    const auto normals = managed<Point3<TestType>>(capacity);
    const dartfield_columns columns{.radii = radii.get(),
                                    .radii_bytes = capacity * sizeof *radii,
                                    .faces = faces.get(),
                                    .faces_bytes = capacity * sizeof *faces,
                                    .uv = uv.get(),
                                    .uv_bytes = capacity * sizeof *uv,
                                    .normals = normals.get(),
                                    .normals_bytes = capacity * sizeof *normals};
    const dartfield_options options{.radius = 0.05, .dtype = dtype_of<TestType>};
    dartfield_summary summary{};
    require_ok(dartfield_sample_columns_into_device(new_sampler().get(), &surface, &options,
                                                    out.get(), capacity * sizeof *out, &columns,
                                                    &summary));
    CHECK(result_3d_at<TestType>({out.get(), radii.get(), faces.get(), uv.get(), normals.get()},
                                 summary.count) ==
          cpp_result_3d<TestType>(cpp_surface, {.radius = 0.05}));
}

TEST_CASE("a volume on the device gives the points of the host's") {
    skip_without(DARTFIELD_BACKEND_CUDA);
    const auto texels = managed_copy(shades);
    dartfield_map volume = c_volume;
    volume.data = texels.get();
    volume.memory = DARTFIELD_MEMORY_DEVICE;
    CHECK(c_result_3d(unit_cube, {.radius = 0.1, .density = &volume}) ==
          cpp_result_3d(Box3{}, {.radius = 0.1, .density = cpp_volume}));
}

TEST_CASE("a cloud on the device is thinned there") {
    skip_without(DARTFIELD_BACKEND_CUDA);
    const auto points = cpp_result_3d(Box3{}, {.radius = 0.05}).points;
    const auto on_device = managed_copy(points);
    const dartfield_cloud_span cloud{
        .data = on_device.get(), .count = points.size(), .memory = DARTFIELD_MEMORY_DEVICE};
    const auto out = managed<uint64_t>(points.size());
    const dartfield_options options{.radius = 0.1};
    dartfield_summary summary{};
    require_ok(dartfield_thin_into_device(new_sampler().get(), &cloud, &options, out.get(),
                                          points.size() * sizeof *out, &summary));
    CHECK(summary.backend == DARTFIELD_BACKEND_CUDA);
    CHECK(copy_of<uint64_t>(out.get(), summary.count) ==
          thin(cloud_of(points), {.radius = 0.1, .backend = Backend::cpu}).indices);
}

TEMPLATE_TEST_CASE("a stream gets the points, with a seed from the device", "", double, float) {
    skip_without(DARTFIELD_BACKEND_CUDA);
    const auto stream = new_stream();
    const auto out = managed<Point2<TestType>>(capacity);
    const auto summary = managed<dartfield_device_summary>();
    const auto seed = managed<uint64_t>();
    *seed = 4;
    const dartfield_options options{.radius = 0.01, .seed = 3, .dtype = dtype_of<TestType>};
    const dartfield_stream_call call{
        .summary = summary.get(), .seed = seed.get(), .stream = stream.get()};

    auto expected = cpp_points<TestType>({.radius = 0.01, .seed = 7});
    const size_t needed = expected.size();
    const size_t room = GENERATE(capacity, size_t{6000});
    expected.resize(std::min(needed, room));

    const auto sampler = new_sampler();
    require_ok(dartfield_sample_async(sampler.get(), &unit_square, &options, out.get(),
                                      room * sizeof *out, &call));
    REQUIRE(cudaStreamSynchronize(stream.get()) == cudaSuccess);
    CHECK(summary->status == (room < needed ? DARTFIELD_DEVICE_TOO_SMALL : DARTFIELD_DEVICE_OK));
    CHECK(summary->needed == needed);
    CHECK(std::vector(out.get(), out.get() + summary->count) == expected);
    CHECK(out.get()[expected.size()] == Point2<TestType>{});
}

}  // namespace dartfield::test
