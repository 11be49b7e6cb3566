// GL copies the texels into a staging buffer, and the two routes part only there, so they give the
// same values. The caller's object is never registered, and so is free to change between reads.
#include <optional>
#include <variant>

#include "dartfield/gl.hpp"
#include "render/buffer_reader.hpp"
#include "render/context_device.hpp"
#include "render/texels.hpp"
#include "sampler/host_memory.hpp"

namespace dartfield::gl {

namespace inner = detail::gl;

class MapSource::State {
public:
    using Origin = std::variant<GLuint, PixelBuffer>;

    explicit State(const Origin& origin) : origin_(origin) { static_cast<void>(inspect()); }

    Map read(Backend backend, std::optional<int> device) {
        const inner::Texels texels = inspect();
        stage(texels);
        map_device_ = context_device_.shared_with(backend, device);
        Map map = texels.layout;
        map.memory = map_device_ ? Memory::device : Memory::host;
        map.data = map_device_ ? copy_to_device(texels.bytes) : copy_to_host(texels.bytes);
        return map;
    }

    [[nodiscard]] std::optional<int> device() const { return map_device_; }

private:
    [[nodiscard]] inner::Texels inspect() const {
        inner::enter_context(context_);
        return std::visit([](const auto& origin) { return inner::texels_of(origin); }, origin_);
    }

    void stage(const inner::Texels& texels) {
        if (staging_.name() == 0 || inner::buffer_bytes(staging_.name()) < texels.bytes) {
            reader_.reset();
            staging_ = {};
            staging_ = inner::make_buffer(texels.bytes, nullptr, 0);
        }
        // GL does not otherwise wait for what shaders have stored.
        glMemoryBarrier(GL_TEXTURE_UPDATE_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT);
        texels.copy_to(staging_.name());
        inner::check("copying a map's texels");
    }

    const void* copy_to_device(std::size_t bytes) {
        if (!reader_) reader_ = inner::make_cuda_reader(staging_.name(), *map_device_);
        return reader_->read(bytes);
    }

    const void* copy_to_host(std::size_t bytes) {
        std::byte* const copy = host_.reserve(bytes);
        glGetNamedBufferSubData(staging_.name(), 0, static_cast<GLsizeiptr>(bytes), copy);
        inner::check("reading a map's texels");
        return copy;
    }

    inner::ContextHandle context_ = inner::require_context();
    Origin origin_;
    inner::ContextDevice context_device_;
    std::optional<int> map_device_;
    inner::Object staging_;
    /// After the buffer, so that it is unregistered before it is deleted.
    std::unique_ptr<inner::BufferReader> reader_;
    detail::HostBuffer<std::byte> host_;
};

MapSource::MapSource(unsigned int texture) : state_(std::make_unique<State>(texture)) {}
MapSource::MapSource(const PixelBuffer& pixels) : state_(std::make_unique<State>(pixels)) {}
MapSource::MapSource(MapSource&& other) noexcept = default;
MapSource& MapSource::operator=(MapSource&& other) noexcept = default;
MapSource::~MapSource() = default;

Map MapSource::read(Backend backend, std::optional<int> device) & {
    return state_->read(backend, device);
}

std::optional<int> MapSource::device() const {
    return state_->device();
}

}  // namespace dartfield::gl
