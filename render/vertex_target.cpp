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
        Summary summary;
        lend(options, [&](const Loan& loan) {
            auto* const points = static_cast<Point2<Real>*>(loan.data);
            // A draw command counts in 32 bits.
            const std::uint64_t capacity =
                std::min<std::uint64_t>(loan.bytes / sizeof *points, INT32_MAX);
            Options placed = options;
            if (loan.device) placed.device = loan.device;
            summary = loan.device
                          ? sampler.sample_into(box, placed, DeviceSpan<Real>{points, capacity})
                          : sampler.sample_into(box, placed, std::span(points, capacity));
            return summary.count * sizeof *points;
        });
        write_command(static_cast<GLuint>(summary.count));
        return summary;
    }

    void lend(const Options& options, const std::function<std::size_t(const Loan&)>& write) {
        inner::enter_context(context_);
        if (inner::buffer_bytes(buffers_.vertices) != bytes_) {
            throw InvalidRequest(
                "the vertex buffer has been given new storage: make a new target for it");
        }
        const auto used_of = [&](const Loan& loan) { return std::min(write(loan), bytes_); };
        // CUDA cannot register a buffer that has no storage.
        const std::optional<int> device =
            bytes_ > 0 ? context_device_.shared_with(options.backend, options.device)
                       : std::nullopt;
        if (device) {
            if (!writer_) writer_ = inner::make_cuda_writer(buffers_.vertices, *device);
            writer_->write([&](void* memory) { return used_of({memory, bytes_, device}); },
                           options);
            return;
        }
        const Loan loan{host_.reserve(bytes_), bytes_};
        const std::size_t used = used_of(loan);
        if (used == 0) return;
        // Unlike mapping or updating, a copy works whatever flags the caller's storage has.
        const inner::Object staging = inner::make_buffer(used, loan.data, 0);
        glCopyNamedBufferSubData(staging.name(), buffers_.vertices, 0, 0,
                                 static_cast<GLsizeiptr>(used));
        inner::check("filling the vertex buffer");
    }

private:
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

void VertexTarget::lend(const Options& options,
                        const std::function<std::size_t(const Loan&)>& write) {
    state_->lend(options, write);
}

template Summary VertexTarget::fill<float>(Sampler&, const Box2&, const Options&);
template Summary VertexTarget::fill<double>(Sampler&, const Box2&, const Options&);

}  // namespace dartfield::gl
