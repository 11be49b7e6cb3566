// In a build without the CUDA toolkit no context is on a CUDA device, so nothing asks for interop.
#include <stdexcept>

#include "render/bridge.hpp"
#include "render/buffer_reader.hpp"
#include "render/vertex_writer.hpp"

namespace dartfield::detail::gl {

std::optional<int> cuda_device_of_context() {
    return std::nullopt;
}

std::unique_ptr<Bridge> make_cuda_bridge(int /*device*/) {
    throw std::logic_error("this build has no CUDA interop");
}

std::unique_ptr<BufferReader> make_cuda_reader(GLuint /*buffer*/, int /*device*/) {
    throw std::logic_error("this build has no CUDA interop");
}

std::unique_ptr<VertexWriter> make_cuda_writer(GLuint /*buffer*/, int /*device*/) {
    throw std::logic_error("this build has no CUDA interop");
}

}  // namespace dartfield::detail::gl
