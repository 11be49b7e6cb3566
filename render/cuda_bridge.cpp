// NVIDIA: the texture and the buffers stay on the GPU, and CUDA and GL take turns with them.
#include <array>

#include "render/bridge.hpp"
#include "render/interop.cuh"

namespace dartfield::detail::gl {
namespace {

/// In this order, so that it is unregistered before it is deleted.
struct SharedObject {
    Object object;
    Registration registration;

    void reset() {
        registration.reset();
        object = {};
    }
};

class CudaMapped : public Mapped {
public:
    /// The buffers, and then the texture.
    CudaMapped(std::vector<cudaGraphicsResource_t> resources, std::uint8_t mark)
        : mapping_(std::move(resources)), texture_(mapping_.image(buffer_count)) {
        for (int number = 0; number < buffer_count; ++number)
            buffers[number] = mapping_.buffer(number);
        coverage = {.texture = texture_.handle(), .mark = mark};
    }

private:
    Mapping mapping_;
    TextureObject texture_;
};

class CudaBridge : public Bridge {
public:
    explicit CudaBridge(int device) : device_(device) {}

    [[nodiscard]] std::unique_ptr<Stepper> make_stepper() const override {
        return make_cuda_stepper();
    }

    /// Launches and waits cost each tile milliseconds. This many take about 250 MB.
    [[nodiscard]] int tile_cells() const override { return 4 << 20; }

    void on_device(const std::function<void()>& work) const override {
        const cuda::DeviceScope scope(device_);
        work();
    }

    GLuint make_texture(int width, int height) override {
        texture_.reset();
        texture_.object = make_byte_texture(width, height);
        texture_.registration = register_texture(texture_.object.name());
        return texture_.object.name();
    }

    GLuint make_buffer(int number, std::size_t bytes) override {
        SharedObject& buffer = buffers_[number];
        buffer.reset();
        buffer.object = gl::make_buffer(bytes, nullptr, 0);
        buffer.registration = register_buffer(buffer.object.name());
        return buffer.object.name();
    }

    [[nodiscard]] std::unique_ptr<Mapped> map(const Canvas& canvas) override {
        std::vector<cudaGraphicsResource_t> resources;
        resources.reserve(buffer_count + 1);
        for (const SharedObject& buffer : buffers_) resources.push_back(buffer.registration.get());
        resources.push_back(texture_.registration.get());
        return std::make_unique<CudaMapped>(std::move(resources), canvas.mark);
    }

private:
    int device_;
    SharedObject texture_;
    std::array<SharedObject, buffer_count> buffers_;
};

}  // namespace

std::optional<int> cuda_device_of_context() {
    unsigned int count = 0;
    int device = 0;
    if (cudaGLGetDevices(&count, &device, 1, cudaGLDeviceListAll) == cudaSuccess && count > 0)
        return device;
    static_cast<void>(cudaGetLastError());  // It was a question, and not a failure.
    return std::nullopt;
}

std::unique_ptr<Bridge> make_cuda_bridge(int device) {
    return std::make_unique<CudaBridge>(device);
}

}  // namespace dartfield::detail::gl
