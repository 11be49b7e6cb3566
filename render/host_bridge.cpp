// Any OpenGL 4.5: buffers are mapped into the host's memory, and the texture is read back.
#include "render/bridge.hpp"
#include "render/state_scope.hpp"
#include "sampler/host_memory.hpp"

namespace dartfield::detail::gl {
namespace {

using Buffers = std::array<Object, buffer_count>;

class HostMapped : public Mapped {
public:
    explicit HostMapped(const Buffers& objects) : objects_(objects) {
        for (int number = 0; number < buffer_count; ++number) {
            buffers[number] = glMapNamedBuffer(objects[number].name(), GL_READ_WRITE);
        }
    }
    HostMapped(const HostMapped&) = delete;
    HostMapped& operator=(const HostMapped&) = delete;
    ~HostMapped() override {
        for (int number = 0; number < buffer_count; ++number) {
            if (buffers[number] != nullptr) glUnmapNamedBuffer(objects_[number].name());
        }
    }

private:
    const Buffers& objects_;
};

class HostBridge : public Bridge {
public:
    [[nodiscard]] std::unique_ptr<Stepper> make_stepper() const override {
        return make_host_stepper();
    }
    /// Few enough to stay in a cache.
    [[nodiscard]] int tile_cells() const override { return 1 << 18; }
    void on_device(const std::function<void()>& work) const override { work(); }

    GLuint make_texture(int width, int height) override {
        texture_ = {};
        texture_ = make_byte_texture(width, height);
        return texture_.name();
    }

    GLuint make_buffer(int number, std::size_t bytes) override {
        buffers_[number] = {};
        buffers_[number] = gl::make_buffer(
            bytes, nullptr, GL_MAP_READ_BIT | GL_MAP_WRITE_BIT | GL_CLIENT_STORAGE_BIT);
        return buffers_[number].name();
    }

    [[nodiscard]] std::unique_ptr<Mapped> map(const Canvas& canvas) override {
        const auto pitch = static_cast<std::size_t>(canvas.width);
        std::uint8_t* const texels = texels_.reserve(pitch * canvas.height);
        {
            StateScope state;
            state.read_plainly();
            glGetTextureSubImage(canvas.texture, 0, 0, 0, 0, canvas.width, canvas.height, 1,
                                 GL_RED_INTEGER, GL_UNSIGNED_BYTE, canvas.width * canvas.height,
                                 texels);
        }
        auto mapped = std::make_unique<HostMapped>(buffers_);
        mapped->coverage = {.texels = texels, .pitch = pitch, .mark = canvas.mark};
        check("mapping the lists");
        return mapped;
    }

private:
    Object texture_;
    Buffers buffers_;
    HostBuffer<std::uint8_t> texels_;
};

}  // namespace

std::unique_ptr<Bridge> make_host_bridge() {
    return std::make_unique<HostBridge>();
}

}  // namespace dartfield::detail::gl
