#include "apps/view/work/producer.hpp"

#include <algorithm>
#include <chrono>
#include <functional>
#include <span>
#include <utility>

#include "apps/cli/output.hpp"

namespace dartfield::view {
namespace {

std::uint64_t likely_count(const Inputs& inputs) {
    constexpr std::uint64_t usual = 20'000;
    if (inputs.table() == nullptr) return inputs.is_in_space() ? usual / 4 : usual;
    const std::uint64_t size = inputs.table()->cloud().count;
    return std::min(size < 200 ? (size + 1) / 2 : size / 10, usual);
}

/// A bound is some two times the count, or far more under a map, and only a plain box is sure to
/// exceed the limit.
std::uint64_t room_for(const Task& task, const Options& options) {
    const Box2* const box = task.plane_box();
    const std::uint64_t bound = box != nullptr
                                    ? count_bound(*box, options)
                                    : count_bound(std::get<Domain3>(task.domain), options);
    const bool is_plain = options.count || (task.mesh() == nullptr && options.polygon.empty() &&
                                            !options.mask && !options.density && !options.spacing);
    if (is_plain && bound > (options.count ? 1 : 2) * most_points) {
        throw InvalidRequest("the viewer shows at most " + cli::count_text(most_points) +
                             " points: ask for fewer, or use 'dartfield sample'");
    }
    return std::clamp<std::uint64_t>(bound, 1, most_points);
}

template <Coordinate Real, int Dimension, typename Domain>
Summary sample_onto(Sampler& sampler, const Domain& domain, Options options, const gl::Loan& loan,
                    std::uint64_t room, Columns<Real> columns) {
    auto* const points = static_cast<std::array<Real, Dimension>*>(loan.data);
    if (!loan.device) return sampler.sample_into(domain, options, std::span(points, room), columns);
    options.device = loan.device;
    return sampler.sample_into(domain, options, DeviceSpan<Real, Dimension>{points, room}, columns);
}

}  // namespace

gl::VertexTarget& Producer::Column::with_room(std::size_t bytes) {
    if (bytes > bytes_) {
        bytes_ = 0;
        target_.reset();
        buffer_ = {};
        buffer_ = detail::gl::make_buffer(bytes + bytes / 2, nullptr, 0);
        target_.emplace(gl::DrawBuffers{.vertices = buffer_.name()});
        bytes_ = bytes + bytes / 2;
    }
    return *target_;
}

std::shared_ptr<Producer::Slot> Producer::free_slot() {
    const auto found =
        std::ranges::find_if(slots_, [](const auto& slot) { return slot.use_count() == 1; });
    return found != slots_.end() ? *found : slots_.emplace_back(std::make_shared<Slot>());
}

template <Coordinate Real>
void Producer::sample(Scene& scene, Slot& slot, const Options& options) {
    const Task& task = scene.task;
    const std::uint64_t room = room_for(task, options);
    const int dimension = task.plane_box() != nullptr ? 2 : 3;
    // Each buffer is mapped for just as long as the sampler writes it.
    const auto with_column = [&](Column& column, bool is_wanted, std::size_t bytes,
                                 const std::function<void(const gl::Loan&)>& write) {
        if (!is_wanted) {
            write({});
            return 0U;
        }
        column.with_room(room * bytes).lend(options, [&](const gl::Loan& loan) {
            write(loan);
            return scene.summary.count * bytes;
        });
        return column.name();
    };
    Columns<Real> columns;
    const auto write_points = [&](const gl::Loan& loan) {
        scene.summary =
            dimension == 2
                ? sample_onto<Real, 2>(sampler_, *task.plane_box(), options, loan, room, columns)
                : sample_onto<Real, 3>(sampler_, std::get<Domain3>(task.domain), options, loan,
                                       room, columns);
    };
    PointBuffers& buffers =
        scene.buffers = {.dimension = dimension, .is_float32 = sizeof(Real) == 4};
    const bool has_classes = !options.classes.empty();
    const bool has_radii = has_classes || options.spacing || task.has_density();
    buffers.classes = with_column(slot.classes, has_classes, 1, [&](const gl::Loan& classes) {
        columns.classes = static_cast<std::uint8_t*>(classes.data);
        buffers.radii =
            with_column(slot.radii, has_radii, sizeof(Real), [&](const gl::Loan& radii) {
                columns.radii = static_cast<Real*>(radii.data);
                buffers.points =
                    with_column(slot.points, true, dimension * sizeof(Real), write_points);
            });
    });
}

void Producer::thin(Scene& scene, Slot& slot, const Options& options) {
    const Cloud& cloud = std::get<Cloud>(scene.task.domain);
    const Thinned kept = sampler_.thin(cloud, options);
    scene.summary = kept.summary;
    const std::size_t bytes = kept.indices.size() * sizeof(Point3<double>);
    slot.points.with_room(bytes).lend({.backend = Backend::cpu}, [&](const gl::Loan& loan) {
        std::ranges::transform(kept.indices, static_cast<Point3<double>*>(loan.data),
                               [&](std::uint64_t index) { return point_at(cloud, index); });
        return bytes;
    });
    scene.buffers = {.points = slot.points.name(), .dimension = 3};
}

std::shared_ptr<const Scene> Producer::produce(Request request, const std::stop_token& stop) {
    if (request.dropped) request = with_dropped_file(request);
    if (shown_.holds(request)) latest_ = shown_;
    if (!latest_.holds(request)) latest_ = {std::make_shared<Inputs>(request), request.revision};
    const std::shared_ptr<const Inputs> inputs = latest_.inputs;
    if (!cli::sets_spacing(request.sampling))
        request.sampling.options.count = likely_count(*inputs);

    const auto start = std::chrono::steady_clock::now();
    const std::shared_ptr<Slot> slot = free_slot();
    const auto scene = std::make_shared<Scene>(
        Scene{.request = request, .inputs = inputs, .task = inputs->task(request), .lease = slot});
    Options options = scene->task.options;
    options.stop = stop;
    if (request.cloud) {
        thin(*scene, *slot, options);
    } else if (request.sampling.dtype == cli::Dtype::f32) {
        sample<float>(*scene, *slot, options);
    } else {
        sample<double>(*scene, *slot, options);
    }
    // Another context may draw from a buffer only once this one's commands are complete.
    glFinish();
    scene->seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    if (const Box2* const box = scene->task.plane_box(); box != nullptr && request.records_rounds) {
        const auto record =
            scene->buffers.is_float32 ? gl::record_rounds<float> : gl::record_rounds<double>;
        scene->recording = record(*box, options, gl::Context::current);
    }
    shown_ = latest_;
    return scene;
}

}  // namespace dartfield::view
