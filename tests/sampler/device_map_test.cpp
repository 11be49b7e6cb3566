// Maps that are on the device already, and results that stay there.
#include <cuda_runtime.h>

#include <chrono>
#include <deque>
#include <thread>

#include "sampler/cuda/runtime.cuh"
#include "tests/sampler/device_memory.hpp"
#include "tests/sampler/space.hpp"
#include "tests/sampler/truth.hpp"

namespace dartfield::test {
namespace {

namespace cuda = detail::cuda;

constexpr int width = 37;
constexpr int height = 21;

Picture waves(int layers) {
    Picture picture = Picture::of(width, height * layers, [](int x, int y) {
        return std::max(std::sin(0.2 * x + 0.3 * y), 0.0);
    });
    picture.height = height;
    return picture;
}

/// It filters and scales its coordinates, neither of which may reach the map.
class Texture {
public:
    explicit Texture(const cudaResourceDesc& resource,
                     cudaTextureReadMode mode = cudaReadModeElementType) {
        cudaTextureDesc reading{};
        reading.filterMode = cudaFilterModeLinear;
        reading.readMode = mode;
        reading.normalizedCoords = 1;
        reading.addressMode[0] = reading.addressMode[1] = cudaAddressModeClamp;
        REQUIRE(cudaCreateTextureObject(&handle_, &resource, &reading, nullptr) == cudaSuccess);
    }
    Texture(const Texture&) = delete;
    Texture& operator=(const Texture&) = delete;
    ~Texture() { static_cast<void>(cudaDestroyTextureObject(handle_)); }

    Map map() const { return {.texture = handle_}; }

private:
    cudaTextureObject_t handle_ = 0;
};

using CudaArray = std::unique_ptr<cudaArray, cuda::ReleaseWith<cudaFreeArray>>;

/// With no layers it is a plain 2D array.
CudaArray make_array(const void* texels, cudaChannelFormatDesc format, std::size_t layers,
                     unsigned flags = cudaArrayLayered) {
    cudaArray_t array = nullptr;
    REQUIRE(cudaMalloc3DArray(&array, &format, {width, height, layers}, layers > 0 ? flags : 0) ==
            cudaSuccess);
    cudaMemcpy3DParms copy{};
    const std::size_t row_bytes =
        static_cast<std::size_t>(width) * (format.x + format.y + format.z + format.w) / 8;
    copy.srcPtr = {const_cast<void*>(texels), row_bytes, width,
                   height};  // NOLINT(*-const-cast): it is only read.
    copy.dstArray = array;
    copy.extent = {width, height, std::max<std::size_t>(layers, 1)};
    copy.kind = cudaMemcpyHostToDevice;
    REQUIRE(cudaMemcpy3D(&copy) == cudaSuccess);
    return CudaArray(array);
}

cudaResourceDesc resource_of(const CudaArray& array) {
    cudaResourceDesc resource{};
    resource.resType = cudaResourceTypeArray;
    resource.res.array.array = array.get();
    return resource;
}

void require_same_as_on_host(Options options, const Map& on_device, const Map& on_host) {
    options.density = on_host;
    const Points<double> expected = sample({}, on_cpu(options));
    options.density = on_device;
    const Points<double> points = sample({}, options);
    REQUIRE(points.summary().backend == Backend::cuda);
    REQUIRE(expected.size() > 1000);
    REQUIRE(same_bytes(points, expected));
    REQUIRE(same_bytes(points.classes(), expected.classes()));
}

constexpr cudaChannelFormatDesc one_float{32, 0, 0, 0, cudaChannelFormatKindFloat};

}  // namespace

TEST_CASE("a map in pitched memory or a texture gives the points of the same map on the host") {
    subject_backend();
    const Picture picture = waves(1);
    cuda::PitchedImage<float> image;
    image.reserve(width, height);
    const std::size_t pitch = image.pitch() * sizeof(float);
    REQUIRE(cudaMemcpy2D(image.data(), pitch, picture.values.data(), width * sizeof(float),
                         width * sizeof(float), height, cudaMemcpyDefault) == cudaSuccess);
    const Options options{.radius = 0.005};
    require_same_as_on_host(options,
                            {.data = image.data(),
                             .width = width,
                             .height = height,
                             .row_bytes = pitch,
                             .memory = Memory::device},
                            picture.map());

    cudaResourceDesc pitched{};
    pitched.resType = cudaResourceTypePitch2D;
    pitched.res.pitch2D = {image.data(), one_float, width, height, pitch};
    require_same_as_on_host(options, Texture(pitched).map(), picture.map());
    const CudaArray array = make_array(picture.values.data(), one_float, 0);
    require_same_as_on_host(options, Texture(resource_of(array)).map(), picture.map());

    std::vector<std::uint8_t> rgba;
    for (const float value : picture.values)
        rgba.insert(rgba.end(), {static_cast<std::uint8_t>(255 * value), 1, 2, 3});
    const CudaArray colours =
        make_array(rgba.data(), {8, 8, 8, 8, cudaChannelFormatKindUnsigned}, 0);
    require_same_as_on_host(options,
                            Texture(resource_of(colours), cudaReadModeNormalizedFloat).map(),
                            {.data = rgba.data(),
                             .width = width,
                             .height = height,
                             .texel = Texel::u8,
                             .texel_bytes = 4});
}

TEST_CASE("a layered texture gives each class a map") {
    subject_backend();
    const Picture picture = waves(3);
    const CudaArray array = make_array(picture.values.data(), one_float, 3);
    const Texture texture(resource_of(array));
    require_same_as_on_host({.classes = {{0.05}, {0.02, 100}, {0.005}}}, texture.map(),
                            picture.map());
    REQUIRE_THROWS_WITH(sample({}, {.radius = 0.1, .density = texture.map()}),
                        ContainsSubstring("3 layers"));
}

TEST_CASE("a call follows what is queued in the caller's stream, and fills columns on the device") {
    subject_backend();
    const Picture picture = waves(1);
    const std::size_t bytes = picture.values.size() * sizeof(float);
    const auto pinned = cuda::make_pinned<float>(picture.values.size());
    std::ranges::copy(picture.values, pinned.get());
    Options options{.classes = {{0.03}, {0.004}}, .density = picture.map(), .progressive = true};
    const Points<float> expected = sample<float>({}, on_cpu(options));

    cuda::DeviceBuffer<float> texels;
    cuda::DeviceBuffer<Point2<float>> points;
    cuda::DeviceBuffer<float> radii;
    cuda::DeviceBuffer<std::uint8_t> classes;
    const std::size_t room = expected.size();
    const DeviceSpan<float> out{points.reserve(room), room};
    const Columns<float> columns{radii.reserve(room), classes.reserve(room)};
    REQUIRE(cudaMemset(texels.reserve(picture.values.size()), 0, bytes) == cudaSuccess);
    REQUIRE(cudaDeviceSynchronize() == cudaSuccess);
    options.density->data = texels.data();
    options.density->memory = Memory::device;
    Sampler sampler;
    REQUIRE(sampler.sample_into({}, options, out, columns).count == 0);

    REQUIRE(cudaStreamCreateWithFlags(&options.stream, cudaStreamNonBlocking) == cudaSuccess);
    const cuda::Stream stream(options.stream);
    const auto dawdle = [](void*) { std::this_thread::sleep_for(std::chrono::milliseconds(50)); };
    REQUIRE(cudaLaunchHostFunc(stream.get(), dawdle, nullptr) == cudaSuccess);
    REQUIRE(cudaMemcpyAsync(texels.data(), pinned.get(), bytes, cudaMemcpyDefault, stream.get()) ==
            cudaSuccess);
    REQUIRE(sampler.sample_into({}, options, out, columns).count == room);

    const auto fetched = [&]<typename Value>(const cuda::DeviceBuffer<Value>& buffer) {
        std::vector<Value> values(room);
        REQUIRE(cudaMemcpy(values.data(), buffer.data(), room * sizeof(Value), cudaMemcpyDefault) ==
                cudaSuccess);
        return values;
    };
    REQUIRE(same_bytes(fetched(points), expected));
    REQUIRE(same_bytes(fetched(radii), expected.radii()));
    REQUIRE(same_bytes(fetched(classes), expected.classes()));
}

TEST_CASE("a bad map on the device is refused, and the sampler goes on") {
    subject_backend();
    Picture picture = waves(1);
    Sampler sampler;
    const auto sample_with = [&](const Map& map) {
        return sampler.sample({}, {.radius = 0.01, .density = map});
    };
    Map mistaken = picture.map();
    mistaken.memory = Memory::device;
    REQUIRE_THROWS_WITH(sample_with(mistaken),
                        ContainsSubstring("not in the memory of CUDA device"));

    picture.values[2 * width + 5] = NAN;
    const CudaArray array = make_array(picture.values.data(), one_float, 0);
    REQUIRE_THROWS_WITH(sample_with(Texture(resource_of(array)).map()),
                        ContainsSubstring("nan in column 5 of row 2"));
    const CudaArray signed_bytes =
        make_array(picture.values.data(), {8, 0, 0, 0, cudaChannelFormatKindSigned}, 0);
    REQUIRE_THROWS_WITH(
        sample_with(Texture(resource_of(signed_bytes), cudaReadModeNormalizedFloat).map()),
        ContainsSubstring("signed"));
    REQUIRE_THROWS_WITH(sample_with({.texture = 123456}), ContainsSubstring("no texture object"));

    const Picture sound = waves(1);
    REQUIRE(same_bytes(sampler.sample({}, on_subject({.radius = 0.01, .density = sound.map()})),
                       sample({}, on_cpu({.radius = 0.01, .density = sound.map()}))));
}

TEST_CASE("a 3D or layered texture is a density volume", "[space]") {
    subject_backend();
    constexpr int layers = 6;
    const Picture picture = waves(layers);
    Options options{.radius = 0.03, .density = picture.map()};
    options.density->layers = layers;
    const auto expected = sample(Box3{}, on_cpu(options));
    REQUIRE(expected.size() > 1000);
    for (const unsigned flags : {unsigned{cudaArrayDefault}, unsigned{cudaArrayLayered}}) {
        const CudaArray array = make_array(picture.values.data(), one_float, layers, flags);
        const Texture texture(resource_of(array));
        options.density = texture.map();
        CHECK(same_rows(sample(Box3{}, options), expected));
    }
}

TEST_CASE("a mesh, its density and all its points' columns may stay on the device", "[space]") {
    subject_backend();
    const Soup soup = ring(30, 12);
    const std::vector<float> shades = at_vertices(soup, [](Place at) { return std::abs(at[0]); });
    const Options options{.radius = 0.03};
    const auto expected = sample<float>(Surface{soup.mesh(), shades.data()}, on_cpu(options));

    std::deque<DeviceBuffer<std::byte>> buffers;
    const auto room_for = [&]<typename Range>(const Range& values) {
        void* const memory = buffers.emplace_back().reserve(std::span(values).size_bytes());
        return static_cast<std::ranges::range_value_t<Range>*>(memory);
    };
    const auto copy_of = [&](const auto& values) {
        auto* const copy = room_for(values);
        REQUIRE(cudaMemcpy(copy, values.data(), std::span(values).size_bytes(),
                           cudaMemcpyDefault) == cudaSuccess);
        return copy;
    };
    const Mesh mesh{
        {.data = copy_of(soup.vertices), .count = soup.vertices.size(), .memory = Memory::device},
        copy_of(soup.triangles),
        soup.triangles.size()};
    const std::size_t count = expected.size();
    const DeviceSpan<float, 3> out{room_for(expected), count};
    const Columns<float> columns{.radii = room_for(expected.radii()),
                                 .faces = room_for(expected.faces()),
                                 .uv = room_for(expected.uv()),
                                 .normals = room_for(expected.normals())};
    Sampler sampler;
    REQUIRE(sampler.sample_into(Surface{mesh, copy_of(shades)}, options, out, columns).count ==
            count);
    CHECK(same_bytes(download(out.data, count), expected));
    CHECK(same_bytes(download(columns.radii, count), expected.radii()));
    CHECK(same_bytes(download(columns.faces, count), expected.faces()));
    CHECK(same_bytes(download(columns.uv, count), expected.uv()));
    CHECK(same_bytes(download(columns.normals, count), expected.normals()));
    CHECK(same_rows(sampler.sample(Solid{mesh}, {.radius = 0.1}),
                    sample(Solid{soup.mesh()}, on_cpu({.radius = 0.1}))));

    Mesh misplaced = mesh;
    misplaced.triangles = soup.triangles.data();
    CHECK_THROWS_WITH(sampler.sample(Surface{misplaced}, options),
                      ContainsSubstring("triangles is not in the memory"));
}

}  // namespace dartfield::test
