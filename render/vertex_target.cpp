#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <string>

#include "dartfield/gl.hpp"
#include "render/context_device.hpp"
#include "render/vertex_writer.hpp"
#include "sampler/host_memory.hpp"

namespace dartfield::gl {

namespace inner = detail::gl;

/// Vertices, instances, the first vertex and the first instance.
using DrawCommand = std::array<GLuint, 4>;

class VertexTarget::State {
public:
    explicit State(const DrawBuffers& buffers) : buffers_(buffers) {
        inner::enter_context(context_);
        bytes_ = inner::buffer_bytes(buffers.vertices);
        if (buffers.command == 0) return;
        if (buffers.command == buffers.vertices ||
            inner::buffer_bytes(buffers.command) < sizeof(DrawCommand)) {
            throw InvalidRequest("buffer " + std::to_string(buffers.command) +
                                 " has no room for a draw command: give it 16 bytes of its own");
        }
        command_staging_ = inner::make_buffer(sizeof(DrawCommand), nullptr,
                                              GL_DYNAMIC_STORAGE_BIT | GL_CLIENT_STORAGE_BIT);
    }

    template <Coordinate Real>
    Summary fill(Sampler& sampler, const Box2& box, const Options& options) {
        inner::enter_context(context_);
        write_command(0);
        if (inner::buffer_bytes(buffers_.vertices) != bytes_) {
            throw InvalidRequest(
                "the vertex buffer has been given new storage: make a new target for it");
        }
        // A draw command counts in 32 bits.
        const std::uint64_t capacity =
            std::min<std::uint64_t>(bytes_ / sizeof(Point2<Real>), INT32_MAX);
        const std::optional<int> device =
            capacity > 0 ? context_device_.shared_with(options.backend, options.device)
                         : std::nullopt;
        const Summary summary = device
                                    ? fill_on_device<Real>(sampler, box, options, capacity, *device)
                                    : fill_through_host<Real>(sampler, box, options, capacity);
        write_command(static_cast<GLuint>(summary.count));
        return summary;
    }

private:
    template <Coordinate Real>
    Summary fill_on_device(Sampler& sampler, const Box2& box, Options options,
                           std::uint64_t capacity, int device) {
        options.device = device;
        if (!writer_) writer_ = inner::make_cuda_writer(buffers_.vertices, device);
        Summary summary;
        const auto sample = [&](void* memory) {
            const DeviceSpan<Real> out{static_cast<Point2<Real>*>(memory), capacity};
            summary = sampler.sample_into(box, options, out);
            return summary.count * sizeof(Point2<Real>);
        };
        writer_->write(sample, options);
        return summary;
    }

    template <Coordinate Real>
    Summary fill_through_host(Sampler& sampler, const Box2& box, const Options& options,
                              std::uint64_t capacity) {
        auto* const points = reinterpret_cast<Point2<Real>*>(host_.reserve(bytes_));
        const Summary summary = sampler.sample_into(box, options, std::span(points, capacity));
        const std::size_t used = summary.count * sizeof(Point2<Real>);
        if (used == 0) return summary;
        // Unlike mapping or updating, a copy works whatever flags the caller's storage has.
        const inner::Object staging = inner::make_buffer(used, points, 0);
        glCopyNamedBufferSubData(staging.name(), buffers_.vertices, 0, 0,
                                 static_cast<GLsizeiptr>(used));
        inner::check("filling the vertex buffer");
        return summary;
    }

    void write_command(GLuint count) const {
        if (buffers_.command == 0) return;
        const GLuint each = buffers_.instance_vertices;
        const DrawCommand command =
            each == 0 ? DrawCommand{count, 1, 0, 0} : DrawCommand{each, count, 0, 0};
        // Not `glClearNamedBufferSubData`: Mesa applies the caller's unpack state to its value.
        glNamedBufferSubData(command_staging_.name(), 0, sizeof command, command.data());
        glCopyNamedBufferSubData(command_staging_.name(), buffers_.command, 0, 0, sizeof command);
        inner::check("writing the draw command");
    }

    inner::ContextHandle context_ = inner::require_context();
    DrawBuffers buffers_;
    std::size_t bytes_ = 0;
    inner::Object command_staging_;
    inner::ContextDevice context_device_;
    std::unique_ptr<inner::VertexWriter> writer_;
    detail::HostBuffer<std::byte> host_;
};

VertexTarget::VertexTarget(const DrawBuffers& buffers) : state_(std::make_unique<State>(buffers)) {}
VertexTarget::VertexTarget(VertexTarget&& other) noexcept = default;
VertexTarget& VertexTarget::operator=(VertexTarget&& other) noexcept = default;
VertexTarget::~VertexTarget() = default;

template <Coordinate Real>
Summary VertexTarget::fill(Sampler& sampler, const Box2& box, const Options& options) {
    return state_->fill<Real>(sampler, box, options);
}

template Summary VertexTarget::fill<float>(Sampler&, const Box2&, const Options&);
template Summary VertexTarget::fill<double>(Sampler&, const Box2&, const Options&);

}  // namespace dartfield::gl
