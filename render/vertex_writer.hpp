// How points reach a caller's GL buffer without leaving the GPU.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>

#include "dartfield/request.hpp"
#include "render/objects.hpp"

namespace dartfield::detail::gl {

class VertexWriter {
public:
    /// Fills memory as large as the buffer, and returns how many bytes it used.
    using Fill = std::function<std::size_t(void* memory)>;

    VertexWriter() = default;
    VertexWriter(const VertexWriter&) = delete;
    VertexWriter& operator=(const VertexWriter&) = delete;
    virtual ~VertexWriter() = default;

    /// `fill` samples with these options, and returns when its points are complete.
    virtual void write(const Fill& fill, const Options& options) = 0;
};

/// Lends out device memory: the buffer itself, where it can. For the current context, on the device
/// that `cuda_device_of_context` gave.
[[nodiscard]] std::unique_ptr<VertexWriter> make_cuda_writer(GLuint buffer, int device);

}  // namespace dartfield::detail::gl
