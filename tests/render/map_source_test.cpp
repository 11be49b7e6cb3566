// Maps from the caller's textures and pixel buffers. Where the context is on a CUDA device, each
// case takes both the device's route and the host's.
#include <cstring>

#include "render/bridge.hpp"
#include "tests/render/caller.hpp"

#ifdef DARTFIELD_HAS_CUDA
#include "sampler/cuda/runtime.cuh"
#endif

namespace dartfield::test {
namespace {

using Bytes = std::vector<std::uint8_t>;
using detail::gl::cuda_device_of_context;
using detail::gl::integer_state;
using detail::gl::make_buffer;
using detail::gl::Object;

constexpr std::array both_routes{Backend::automatic, Backend::cpu};

// Odd, so that rows end at no round address.
constexpr int width = 13;
constexpr int height = 7;
constexpr int area = width * height;

Object make_texture(GLenum target) {
    GLuint name = 0;
    glCreateTextures(target, 1, &name);
    return {name, [](GLuint old) { glDeleteTextures(1, &old); }};
}

/// An array if there are several layers.
Object upload(GLenum internal, GLenum format, GLenum type, const void* texels, int layers = 1) {
    Object texture = make_texture(layers > 1 ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    if (layers > 1) {
        glTextureStorage3D(texture.name(), 1, internal, width, height, layers);
        glTextureSubImage3D(texture.name(), 0, 0, 0, 0, width, height, layers, format, type,
                            texels);
    } else {
        glTextureStorage2D(texture.name(), 1, internal, width, height);
        glTextureSubImage2D(texture.name(), 0, 0, 0, width, height, format, type, texels);
    }
    REQUIRE(glGetError() == GL_NO_ERROR);
    return texture;
}

template <typename Value>
void append(Bytes& bytes, Value value) {
    const auto* const first = reinterpret_cast<const std::uint8_t*>(&value);
    std::copy_n(first, sizeof value, std::back_inserter(bytes));
}

/// From 0 to 1, and neither NaN nor subnormal, so that every format keeps their bits.
Bytes random_texels(Texel texel, int count) {
    Random random(count);
    Bytes bytes;
    for (int index = 0; index < count; ++index) {
        if (texel == Texel::u8) append(bytes, static_cast<std::uint8_t>(random.bits()));
        if (texel == Texel::u16) append(bytes, static_cast<std::uint16_t>(random.bits()));
        if (texel == Texel::f16)
            append(bytes, static_cast<std::uint16_t>(0x400 + random.below(0x3800)));
        if (texel == Texel::f32) append(bytes, static_cast<float>(random.between(0.01, 1)));
    }
    return bytes;
}

/// A map's texels, packed, from whichever memory they are in.
Bytes packed(const Map& map) {
    const std::size_t size = bytes_of(map.texel);
    const std::size_t step = map.texel_bytes != 0 ? map.texel_bytes : size;
    const std::size_t row = map.row_bytes != 0 ? map.row_bytes : step * map.width;
    const std::size_t layer = map.layer_bytes != 0 ? map.layer_bytes : row * map.height;
    Bytes all((map.layers - 1) * layer + (map.height - 1) * row + (map.width - 1) * step + size);
    if (map.memory == Memory::host) std::memcpy(all.data(), map.data, all.size());
#ifdef DARTFIELD_HAS_CUDA
    if (map.memory == Memory::device) {
        REQUIRE(detail::cuda::attributes_of(map.data).type == cudaMemoryTypeDevice);
        REQUIRE(cudaMemcpy(all.data(), map.data, all.size(), cudaMemcpyDefault) == cudaSuccess);
    }
#endif
    Bytes texels;
    for (int z = 0; z < map.layers; ++z) {
        for (int y = 0; y < map.height; ++y) {
            for (int x = 0; x < map.width; ++x)
                std::copy_n(&all[z * layer + y * row + x * step], size, std::back_inserter(texels));
        }
    }
    return texels;
}

/// Requires each route to put the same texels in its own memory, and returns them.
Bytes read_both_ways(gl::MapSource& source, const Map& shape) {
    std::vector<Bytes> texels;
    for (const Backend backend : both_routes) {
        CAPTURE(name(backend));
        const Map map = source.read(backend);
        const auto device = backend == Backend::cpu ? std::nullopt : cuda_device_of_context();
        CHECK(source.device() == device);
        CHECK(map.memory == (device ? Memory::device : Memory::host));
        CHECK(!map.is_top_first);
        REQUIRE(map.texel == shape.texel);
        REQUIRE(std::array{map.width, map.height, map.layers} ==
                std::array{shape.width, shape.height, shape.layers});
        texels.push_back(packed(map));
    }
    CHECK(texels[0] == texels[1]);
    CHECK(!Caller::has_mapped_buffer());
    CHECK(glGetError() == GL_NO_ERROR);
    return texels[0];
}

Map host_map(const Bytes& texels, Texel texel, int layers = 1) {
    return {
        .data = texels.data(), .width = width, .height = height, .layers = layers, .texel = texel};
}

double value_at(const Bytes& texels, Texel texel, int index) {
    if (texel == Texel::u8) return texels[index] / 255.0;
    if (texel == Texel::f32) return reinterpret_cast<const float*>(texels.data())[index];
    const int bits = reinterpret_cast<const std::uint16_t*>(texels.data())[index];
    if (texel == Texel::u16) return bits / 65535.0;
    return std::ldexp(0x400 + (bits & 0x3ff), (bits >> 10) - 25);  // A positive, normal half.
}

/// Diagonal bands, so that no flip or transposition looks the same. Each layer has its own.
Bytes banded_texels(int layers) {
    Bytes texels;
    for (int index = 0; index < area * layers; ++index) {
        const int band = (index % width + 2 * (index / width)) / 4;
        texels.push_back(band % 3 == 0 ? 0 : static_cast<std::uint8_t>(255 - band * 10));
    }
    return texels;
}

template <typename Point>
std::uint8_t texel_under(const Point& point, const Bytes& texels, int layer = 0) {
    const auto x = static_cast<int>(double{point[0]} * width);
    const auto y = static_cast<int>(double{point[1]} * height);
    return texels[layer * area + y * width + x];
}

template <typename Range>
std::ptrdiff_t count_on_zeros(const Range& points, const Bytes& texels) {
    return std::ranges::count_if(
        points, [&](const auto& point) { return texel_under(point, texels) == 0; });
}

}  // namespace

TEST_CASE("a texture's first channel is read bit for bit, and no wider than it is", "[map]") {
    struct Format {
        GLenum internal;
        GLenum format;
        int channels;
        Texel texel;
    };
    const Format format = GENERATE(values<Format>({
        {GL_R8, GL_RED, 1, Texel::u8},
        {GL_RG8, GL_RG, 2, Texel::u8},
        {GL_RGB8, GL_RGB, 3, Texel::u8},
        {GL_RGBA8, GL_RGBA, 4, Texel::u8},
        {GL_SRGB8, GL_RGB, 3, Texel::u8},
        {GL_SRGB8_ALPHA8, GL_RGBA, 4, Texel::u8},
        {GL_R16, GL_RED, 1, Texel::u16},
        {GL_RGB16, GL_RGB, 3, Texel::u16},
        {GL_R16F, GL_RED, 1, Texel::f16},
        {GL_RGBA16F, GL_RGBA, 4, Texel::f16},
        {GL_R32F, GL_RED, 1, Texel::f32},
        {GL_RGB32F, GL_RGB, 3, Texel::f32},
        {GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT, 1, Texel::u16},
        {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, 1, Texel::f32},
    }));
    const int layers = GENERATE(1, 3);
    INFO("internal format 0x" << std::hex << format.internal << ", layers " << layers);
    GLenum type = format.texel == Texel::u8 ? GL_UNSIGNED_BYTE : GL_UNSIGNED_SHORT;
    if (format.texel == Texel::f16) type = GL_HALF_FLOAT;
    if (format.texel == Texel::f32) type = GL_FLOAT;

    const Caller caller;
    const Bytes texels = random_texels(format.texel, area * layers * format.channels);
    const Object texture = upload(format.internal, format.format, type, texels.data(), layers);
    Map uploaded = host_map(texels, format.texel, layers);
    uploaded.texel_bytes = format.channels * bytes_of(format.texel);
    gl::MapSource source(texture.name());
    CHECK(read_both_ways(source, uploaded) == packed(uploaded));
}

TEST_CASE("a format that is no texel type is read to its own precision", "[map]") {
    struct Format {
        GLenum internal;
        GLenum format;
        Texel texel;
        double step;
    };
    const Format format = GENERATE(values<Format>({
        {GL_RGB565, GL_RED, Texel::u8, 1.0 / 31},
        {GL_RGB10_A2, GL_RED, Texel::u16, 1.0 / 1023},
        {GL_R11F_G11F_B10F, GL_RED, Texel::f16, 0x1p-7},
        {GL_RGB9_E5, GL_RED, Texel::f16, 0x1p-9},
        {GL_R8_SNORM, GL_RED, Texel::f32, 1.0 / 127},
        {GL_R16_SNORM, GL_RED, Texel::f32, 1.0 / 32767},
        {GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, Texel::f32, 0x1p-22},
        {GL_DEPTH24_STENCIL8, GL_DEPTH_COMPONENT, Texel::f32, 0x1p-22},
        {GL_DEPTH32F_STENCIL8, GL_DEPTH_COMPONENT, Texel::f32, 0},
    }));
    INFO("internal format 0x" << std::hex << format.internal);
    const Caller caller;
    const Bytes floats = random_texels(Texel::f32, area);
    const Object texture = upload(format.internal, format.format, GL_FLOAT, floats.data());
    gl::MapSource source(texture.name());
    const Bytes texels = read_both_ways(source, host_map({}, format.texel));
    double worst = 0;
    for (int index = 0; index < area; ++index) {
        worst = std::max(worst, std::abs(value_at(texels, format.texel, index) -
                                         value_at(floats, Texel::f32, index)));
    }
    CHECK(worst <= format.step);
}

TEST_CASE("a pixel buffer is read through its offset and strides, to its last byte", "[map]") {
    const Caller caller;
    const Bytes bytes = random_texels(Texel::u8, 2000);
    const auto buffer = make_buffer(bytes.size(), bytes.data(), 0);
    gl::PixelBuffer pixels{buffer.name(), width, height, 2, Texel::u16};
    Map expected = host_map(bytes, Texel::u16, 2);
    SECTION("packed") {}
    SECTION("one channel of three") {
        expected.texel_bytes = pixels.texel_bytes = 6;
    }
    SECTION("padded, at an odd address") {
        expected.texel_bytes = pixels.texel_bytes = 4;
        expected.row_bytes = pixels.row_bytes = 64;
        expected.layer_bytes = pixels.layer_bytes = 500;
        pixels.offset = 7;
    }
    SECTION("at the very end") {
        pixels.offset = bytes.size() - 2 * area * sizeof(std::uint16_t);
    }
    expected.data = &bytes[pixels.offset];
    gl::MapSource source(pixels);
    CHECK(read_both_ways(source, expected) == packed(expected));
}

TEST_CASE("a map is a snapshot, and the next read follows new storage", "[map]") {
    const Caller caller;
    const Object texture = make_texture(GL_TEXTURE_2D);
    glBindTexture(GL_TEXTURE_2D, texture.name());
    const auto redefine = [](int side) {
        Bytes texels = random_texels(Texel::f32, side * side);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_R32F, side, side, 0, GL_RED, GL_FLOAT, texels.data());
        return texels;
    };
    Bytes texels = redefine(5);
    {
        gl::MapSource source(texture.name());
        for (const int side : {700, 3, 701}) {
            const Map snapshot = source.read();
            const Bytes before = std::exchange(texels, redefine(side));
            CHECK(same_bytes(packed(snapshot), before));
            CHECK(same_bytes(read_both_ways(source, {.width = side, .height = side}), texels));
        }
    }
    CHECK(Caller::object_count() == 1);
}

TEST_CASE("a map for another CUDA device comes through the host", "[map]") {
    const Caller caller;
    const Bytes texels = banded_texels(1);
    const Object texture = upload(GL_R8, GL_RED, GL_UNSIGNED_BYTE, texels.data());
    gl::MapSource source(texture.name());
    const int own = cuda_device_of_context().value_or(0);
    CHECK(packed(source.read(Backend::cuda, own)) == texels);
    CHECK(source.device() == cuda_device_of_context());
    CHECK(source.read(Backend::cuda, own + 1).memory == Memory::host);
    CHECK(!source.device());
}

TEST_CASE("the caller's pack and texture state changes no map, and is left as it was", "[map]") {
    const Caller caller;
    const Bytes texels = random_texels(Texel::u16, 2 * area);
    const Object texture = upload(GL_R16, GL_RED, GL_UNSIGNED_SHORT, texels.data(), 2);
    glTextureParameteri(texture.name(), GL_TEXTURE_SWIZZLE_R, GL_ONE);
    const auto buffer = make_buffer(texels.size(), texels.data(), 0);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, buffer.name());
    std::vector<std::pair<GLenum, GLint>> settings{
        {GL_PACK_ALIGNMENT, 8},    {GL_PACK_SWAP_BYTES, GL_TRUE}, {GL_PACK_ROW_LENGTH, 40},
        {GL_PACK_IMAGE_HEIGHT, 9}, {GL_PACK_SKIP_PIXELS, 2},      {GL_PACK_SKIP_ROWS, 3},
        {GL_PACK_SKIP_IMAGES, 1}};
    if (detail::gl::has_extension("GL_MESA_pack_invert"))
        settings.emplace_back(GL_PACK_INVERT_MESA, GL_TRUE);
    for (const auto& [setting, value] : settings) glPixelStorei(setting, value);

    gl::MapSource from_texture(texture.name());
    gl::MapSource from_buffer({buffer.name(), width, height, 2, Texel::u16});
    for (gl::MapSource* source : {&from_texture, &from_buffer})
        CHECK(read_both_ways(*source, host_map(texels, Texel::u16, 2)) == texels);
    for (const auto& setting : settings) CHECK(integer_state(setting.first) == setting.second);
    CHECK(integer_state(GL_PIXEL_PACK_BUFFER_BINDING) == static_cast<GLint>(buffer.name()));
    CHECK(read_buffer<std::uint8_t>(buffer.name(), texels.size()) == texels);
}

TEST_CASE("textures that cannot be maps are refused", "[map]") {
    CHECK_THROWS_AS(gl::MapSource(1), BackendUnavailable);
    const Caller caller;
    const auto check_refused = [](GLuint texture, const char* reason) {
        CHECK_THROWS_WITH(gl::MapSource(texture), ContainsSubstring(reason));
        CHECK(glGetError() == GL_NO_ERROR);
    };
    check_refused(4321, "4321 is not a texture");
    check_refused(make_texture(GL_TEXTURE_2D).name(), "no image at level 0");
    for (const GLenum target :
         {GL_TEXTURE_3D, GL_TEXTURE_CUBE_MAP, GL_TEXTURE_2D_MULTISAMPLE, GL_TEXTURE_BUFFER})
        check_refused(make_texture(target).name(), "is not a GL_TEXTURE_2D");
    for (const auto& [format, reason] : {std::pair{GL_R8UI, "holds integers"},
                                         {GL_RGBA32I, "holds integers"},
                                         {GL_COMPRESSED_RED_RGTC1, "is compressed"},
                                         {GL_STENCIL_INDEX8, "no red or depth channel"}}) {
        const Object texture = make_texture(GL_TEXTURE_2D);
        glTextureStorage2D(texture.name(), 1, format, 8, 8);
        check_refused(texture.name(), reason);
    }

    Object texture = upload(GL_R8, GL_RED, GL_UNSIGNED_BYTE, banded_texels(1).data());
    gl::MapSource source(texture.name());
    {
        const Caller other;
        CHECK_THROWS_WITH(source.read(), ContainsSubstring("is not current"));
    }
    texture = {};
    CHECK_THROWS_WITH(source.read(), ContainsSubstring("is not a texture"));
}

TEST_CASE("pixel buffers that cannot be maps are refused", "[map]") {
    const Caller caller;
    const auto owner = make_buffer(64, nullptr, GL_MAP_READ_BIT | GL_MAP_PERSISTENT_BIT);
    const GLuint buffer = owner.name();
    const auto check_refused = [](const gl::PixelBuffer& pixels, const char* reason) {
        CHECK_THROWS_WITH(gl::MapSource(pixels), ContainsSubstring(reason));
    };
    check_refused({.buffer = 4321, .width = 1, .height = 1}, "4321 is not a buffer");
    check_refused({.buffer = buffer, .width = 4, .height = -1}, "has no texels");
    check_refused({.buffer = buffer, .width = 1, .height = 2, .row_bytes = 6}, "stride of 6 bytes");
    check_refused({.buffer = buffer, .width = 4, .height = 4, .offset = 1},
                  "has 64 bytes, but its texels need 65");
    // Both would wrap around to sizes that fit.
    check_refused({.buffer = buffer, .width = 1, .height = 1, .offset = SIZE_MAX}, "texels need");
    check_refused({.buffer = buffer, .width = 1, .height = 5, .row_bytes = 1ULL << 62},
                  "texels need");

    gl::MapSource source({.buffer = buffer, .width = 4, .height = 4});
    REQUIRE(glMapNamedBufferRange(buffer, 0, 64, GL_MAP_READ_BIT) != nullptr);
    CHECK_THROWS_WITH(source.read(), ContainsSubstring("is mapped"));
    glUnmapNamedBuffer(buffer);
    REQUIRE(glMapNamedBufferRange(buffer, 0, 64, GL_MAP_READ_BIT | GL_MAP_PERSISTENT_BIT) !=
            nullptr);
    CHECK(source.read().width == 4);
}

TEST_CASE("a texture steers the points as its texels do from the host", "[map][steering]") {
    const Caller caller;
    const Bytes texels = banded_texels(1);
    const Object texture = upload(GL_SRGB8, GL_RED, GL_UNSIGNED_BYTE, texels.data());
    gl::MapSource source(texture.name());
    const auto role = GENERATE(&Options::density, &Options::mask);
    Options options{.radius = 0.01, .backend = GENERATE(from_range(both_routes))};
    CAPTURE(role == &Options::mask, name(options.backend));

    options.*role = source.read(options.backend);
    options.device = source.device();
    const Points<double> points = sample({}, options);
    options.*role = host_map(texels, Texel::u8);
    CHECK(same_bytes(points, sample({}, on_cpu(options))));
    CHECK(points.size() > 2000);
    CHECK(count_on_zeros(points, texels) == 0);
}

TEST_CASE("each layer of a texture array steers its own class", "[map][steering]") {
    const Caller caller;
    const Bytes texels = banded_texels(2);
    const Object texture = upload(GL_R8, GL_RED, GL_UNSIGNED_BYTE, texels.data(), 2);
    gl::MapSource source(texture.name());
    Options options{.classes = {{.radius = 0.04}, {.radius = 0.01}},
                    .backend = GENERATE(from_range(both_routes))};

    options.density = source.read(options.backend);
    options.device = source.device();
    const Points<double> points = sample({}, options);
    options.density = host_map(texels, Texel::u8, 2);
    const Points<double> expected = sample({}, on_cpu(options));
    CHECK(same_bytes(points, expected));
    CHECK(same_bytes(points.classes(), expected.classes()));

    REQUIRE(points.classes().size() == points.size());
    std::array<int, 2> counts{};
    int on_zeros = 0;
    for (std::size_t index = 0; index < points.size(); ++index) {
        ++counts.at(points.classes()[index]);
        on_zeros += texel_under(points[index], texels, points.classes()[index]) == 0;
    }
    CHECK(std::ranges::min(counts) > 50);
    CHECK(on_zeros == 0);
}

TEST_CASE("a texture steers the points in a vertex buffer, down to none", "[map][steering]") {
    const Caller caller;
    const Bytes texels = banded_texels(1);
    const Object texture = upload(GL_R8, GL_RED, GL_UNSIGNED_BYTE, texels.data());
    gl::MapSource source(texture.name());
    Options options{.radius = 0.01};
    const auto vertices = make_buffer(count_bound({}, options) * sizeof(Point2<float>), nullptr, 0);
    const auto command = make_buffer(16, nullptr, 0);
    Sampler sampler;
    gl::VertexTarget target({.vertices = vertices.name(), .command = command.name()});
#ifdef DARTFIELD_HAS_CUDA
    if (cuda_device_of_context())
        REQUIRE(cudaStreamCreateWithFlags(&options.stream, cudaStreamNonBlocking) == cudaSuccess);
    const detail::cuda::Stream stream(options.stream);
#endif
    // A host map does not stop the points from going straight into the buffer.
    const Backend route = GENERATE(from_range(both_routes));

    options.mask = source.read(route);
    const std::uint64_t count = target.fill(sampler, {}, options).count;
    const auto points = read_buffer<Point2<float>>(vertices.name(), count);
    CHECK(same_bytes(
        points, sample<float>({}, on_cpu({.radius = 0.01, .mask = host_map(texels, Texel::u8)}))));
    CHECK(count > 2000);
    CHECK(count_on_zeros(points, texels) == 0);

    glClearTexImage(texture.name(), 0, GL_RED, GL_UNSIGNED_BYTE, nullptr);
    options.mask = source.read(route);
    CHECK(target.fill(sampler, {}, options).count == 0);
    CHECK(read_buffer<GLuint>(command.name(), 1)[0] == 0);
}

}  // namespace dartfield::test
