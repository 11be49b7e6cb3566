#include "render/buffer_reader.hpp"
#include "render/interop.cuh"

namespace dartfield::detail::gl {
namespace {

class CudaReader : public BufferReader {
public:
    CudaReader(GLuint buffer, int device) : device_(device) {
        const cuda::DeviceScope scope(device_);
        registration_ = register_buffer(buffer, cudaGraphicsRegisterFlagsReadOnly);
    }

    [[nodiscard]] const void* read(std::size_t bytes) override {
        const cuda::DeviceScope scope(device_);
        std::byte* const copy = copy_.reserve(bytes);
        const Mapping mapping({registration_.get()});
        cuda::check(cudaMemcpyAsync(copy, mapping.buffer(0), bytes, cudaMemcpyDeviceToDevice),
                    "copying texels");
        // The map may be used in a stream that does not wait for this one.
        cuda::check(cudaStreamSynchronize(nullptr), "copying texels");
        return copy;
    }

private:
    int device_;
    Registration registration_;
    cuda::DeviceBuffer<std::byte> copy_;
};

}  // namespace

std::unique_ptr<BufferReader> make_cuda_reader(GLuint buffer, int device) {
    return std::make_unique<CudaReader>(buffer, device);
}

}  // namespace dartfield::detail::gl
