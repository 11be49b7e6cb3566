#include "render/interop.cuh"
#include "render/vertex_writer.hpp"

namespace dartfield::detail::gl {
namespace {

class CudaWriter : public VertexWriter {
public:
    CudaWriter(GLuint buffer, int device) : device_(device), bytes_(buffer_bytes(buffer)) {
        const cuda::DeviceScope scope(device_);
        registration_ = register_buffer(buffer);
    }

    void write(const Fill& fill, const Options& options) override {
        const cuda::DeviceScope scope(device_);
        if (options.backend != Backend::raster) {
            // The caller's stream may not wait for the default one, and must wait for GL's draws.
            const Mapping mapping({registration_.get()}, options.stream);
            fill(mapping.buffer(0));
            return;
        }
        // The raster backend uses GL as it runs, so the buffer must not be mapped then.
        const std::size_t used = fill(staging_.reserve(bytes_));
        if (used == 0) return;
        const Mapping mapping({registration_.get()});
        cuda::check(
            cudaMemcpyAsync(mapping.buffer(0), staging_.data(), used, cudaMemcpyDeviceToDevice),
            "copying points");
    }

private:
    int device_;
    std::size_t bytes_;
    Registration registration_;
    cuda::DeviceBuffer<std::byte> staging_;
};

}  // namespace

std::unique_ptr<VertexWriter> make_cuda_writer(GLuint buffer, int device) {
    return std::make_unique<CudaWriter>(buffer, device);
}

}  // namespace dartfield::detail::gl
