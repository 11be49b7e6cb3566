// How a GL buffer's bytes reach CUDA without leaving the GPU.
#pragma once

#include <cstddef>
#include <memory>

#include "render/objects.hpp"

namespace dartfield::detail::gl {

class BufferReader {
public:
    BufferReader() = default;
    BufferReader(const BufferReader&) = delete;
    BufferReader& operator=(const BufferReader&) = delete;
    virtual ~BufferReader() = default;

    /// Waits for GL, and copies the start of the buffer into device memory. The copy is complete,
    /// and lasts until the next call.
    [[nodiscard]] virtual const void* read(std::size_t bytes) = 0;
};

/// For the current context, on the device that `cuda_device_of_context` gave.
[[nodiscard]] std::unique_ptr<BufferReader> make_cuda_reader(GLuint buffer, int device);

}  // namespace dartfield::detail::gl
