// Samples into GL buffers. It lives on the worker's thread, with that thread's context current.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <stop_token>
#include <vector>

#include "apps/view/work/scene.hpp"
#include "render/objects.hpp"

namespace dartfield::view {

/// The most that the viewer shows. `dartfield sample` has no such limit.
inline constexpr std::uint64_t most_points = 20'000'000;

class Producer {
public:
    /// Throws what the readers and the sampler do.
    [[nodiscard]] std::shared_ptr<const Scene> produce(Request request,
                                                       const std::stop_token& stop);

private:
    /// A buffer that only grows, so that it is seldom registered with CUDA.
    class Column {
    public:
        [[nodiscard]] gl::VertexTarget& with_room(std::size_t bytes);
        [[nodiscard]] unsigned int name() const { return buffer_.name(); }

    private:
        detail::gl::Object buffer_;
        std::optional<gl::VertexTarget> target_;
        std::size_t bytes_ = 0;
    };

    struct Files {
        std::shared_ptr<const Inputs> inputs;
        int revision = 0;

        [[nodiscard]] bool holds(const Request& request) const {
            return inputs && revision == request.revision;
        }
    };

    struct Slot {
        Column points;
        Column radii;
        Column classes;
    };

    [[nodiscard]] std::shared_ptr<Slot> free_slot();
    template <Coordinate Real>
    void sample(Scene& scene, Slot& slot, const Options& options);
    void thin(Scene& scene, Slot& slot, const Options& options);

    Sampler sampler_ = gl::make_sampler(gl::Context::current);
    std::vector<std::shared_ptr<Slot>> slots_;
    /// After a failure, the window goes back from the latest to those that it shows.
    Files latest_;
    Files shown_;
};

}  // namespace dartfield::view
