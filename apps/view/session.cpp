#include "apps/view/session.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "apps/cli/output.hpp"
#include "apps/cli/program.hpp"
#include "apps/view/draw/canvas.hpp"
#include "apps/view/work/export.hpp"
#include "apps/view/work/measure.hpp"

namespace dartfield::view {
namespace {

using namespace std::chrono_literals;

Request request_for(const cli::ViewCommand& command) {
    Request request{.sampling = command.sampling,
                    .cloud = command.cloud,
                    .dropped = command.file,
                    .records_rounds = command.step.has_value()};
    Options& options = request.sampling.options;
    options.progressive |= command.prefix.has_value();
    const bool is_unit_square =
        !request.cloud && !request.dropped && !names_a_domain(request.sampling);
    if (is_unit_square && !cli::sets_spacing(request.sampling))
        options.radius = command.step ? 0.06 : 0.02;
    return request;
}

/// Models stand on y, and boxes and surveys on z.
Camera camera_for(const Scene& scene, std::array<int, 2> size) {
    Camera camera{.size = size};
    const Box3& box = scene.inputs->bounds();
    if (scene.inputs->is_in_space()) {
        const auto side = [&](int axis) { return box.high[axis] - box.low[axis]; };
        const bool is_low = 3 * side(2) < std::min(side(0), side(1));
        camera = {.turn = 30, .tilt = 25, .size = size};
        camera.up_axis = is_low || scene.task.in_space<Box3>() != nullptr ? 2 : 1;
    }
    camera.fit(box);
    return camera;
}

bool holds(const Box2& outer, const Box2& inner) {
    return outer.low[0] <= inner.low[0] && outer.low[1] <= inner.low[1] &&
           inner.high[0] <= outer.high[0] && inner.high[1] <= outer.high[1];
}

}  // namespace

Session::Session(const cli::ViewCommand& command, const Threads& threads)
    : request(request_for(command)),
      wants_analysis(command.analysis),
      opening_(command),
      is_interactive_(threads.wake),
      sampling_(is_interactive_ ? Worker::Setting([this, threads](const auto& serve) {
                    threads.with_context([&] {
                        serve();
                        producer_.reset();
                    });
                })
                                : nullptr,
                threads.wake),
      exporting_(is_interactive_ ? Worker::Setting([](const auto& serve) { serve(); }) : nullptr,
                 threads.wake) {
    look.prefix = command.prefix;
    look.step = command.step.value_or(Step{});
    look.slice = command.slice.value_or(Slice{});
}

void Session::attempt(const std::function<void()>& action) {
    try {
        action();
    } catch (const std::exception& error) {
        notice = {cli::message_of(error), std::current_exception()};
    }
}

Worker::Job Session::job(std::function<Reply(const std::stop_token&)> work, Reply on_failure) {
    return {[this, work = std::move(work),
             on_failure = std::move(on_failure)](const std::stop_token& stop) {
        Reply reply;
        try {
            reply = work(stop);
        } catch (const Cancelled&) {
            return;
        } catch (const std::exception&) {
            reply = [on_failure, error = std::current_exception()] {
                on_failure();
                std::rethrow_exception(error);
            };
        }
        const std::scoped_lock lock(mutex_);
        replies_.push_back(std::move(reply));
    }};
}

void Session::open(const std::filesystem::path& file) {
    request.dropped = file;
    // The old spacing means nothing in the new file's units.
    request.sampling.options.radius.reset();
    request.sampling.options.count.reset();
    request.sampling.options.boundary = Boundary::hard;
    request.sampling.dtype.reset();
    request.records_rounds = false;
    look.prefix.reset();
    reload();
}

void Session::reload() {
    request.revision = ++revisions_;
    resample();
}

void Session::post_sampling() {
    is_stale_ = false;
    notice.reset();
    const int number = ++asked_;
    Worker::Job sampling = job(
        [this, number, wanted = request](const std::stop_token& stop) -> Reply {
            if (!producer_) producer_.emplace();
            return [this, number, scene = producer_->produce(wanted, stop)] {
                answered_ = number;
                show(scene, number == asked_ && !is_stale_);
            };
        },
        [this, number] {
            answered_ = number;
            if (number == asked_) fall_back();
        });
    sampling.grace = 150ms;
    sampling_.post(std::move(sampling));
}

/// The controls go back to what is on view, so that the next change starts from there.
void Session::fall_back() {
    if (scene_) {
        request = scene_->request;
        last_subject_ = {};  // The request may have stopped a measurement.
    } else if (is_interactive_ && opening_ && request.records_rounds) {
        opening_->step.reset();
        request.records_rounds = false;
        post_sampling();
    } else if (is_interactive_ && opening_) {
        // The window opens on something, beside the message.
        opening_.reset();
        request = request_for({});
        look = {.camera = look.camera, .scale = look.scale};
        request.revision = ++revisions_;
        post_sampling();
    }
}

void Session::show(const std::shared_ptr<const Scene>& scene, bool is_newest) {
    const bool has_new_files = !scene_ || scene->inputs != scene_->inputs;
    const bool begins_rounds = scene->recording && !(scene_ && scene_->recording);
    const Boundary boundary = scene->task.options.boundary;
    const bool has_new_boundary = !has_new_files && boundary != scene_->task.options.boundary;
    scene_ = scene;
    ++scenes_shown_;
    if (is_newest) request = scene->request;
    if (is_newest && !scene->recording) request.records_rounds = false;
    if (has_new_files) {
        look.camera = camera_for(*scene, look.camera.size);
        look.style = scene->inputs->is_in_space() ? Style::disks : Style::dots;
        if (!opening_) look.slice = {.axis = look.camera.up_axis};
    }
    if (has_new_boundary && boundary != Boundary::open) fit_camera();
    if (has_new_boundary && boundary == Boundary::periodic && !scene->inputs->is_in_space())
        zoom({}, 1.8);
    if (begins_rounds) {
        // Near enough for pixels and darts to be told apart, and clear of the panel at the top.
        look.camera.height = 1.15 * std::min(look.camera.height, 22 * scene->summary.radius);
        look.camera.drag({0, -0.065 * look.camera.size[1]});
    }
    look.step.number = std::clamp(look.step.number, 0, std::max(step_count() - 1, 0));
    if (opening_) look_as_told(*std::exchange(opening_, std::nullopt));
}

void Session::look_as_told(const cli::ViewCommand& command) {
    const bool is_in_space = scene_->inputs->is_in_space();
    look.style = command.style.value_or(look.style);
    if (!command.slice) look.slice.axis = look.camera.up_axis;
    if ((command.orbit || command.slice) && !is_in_space)
        throw InvalidRequest("--orbit and --slice are for 3D: drop them");
    if ((command.step || command.analysis) && scene_->task.plane_box() == nullptr)
        throw InvalidRequest("--step and --analysis are for a box in the plane: drop them");
    if (command.orbit) {
        look.camera.turn = (*command.orbit)[0];
        look.camera.tilt = (*command.orbit)[1];
        fit_camera();
    }
    if (!command.look) return;
    const auto [x, y, z, height] = *command.look;
    if (!(height > 0)) throw InvalidRequest("--look needs a height above 0");
    look.camera.middle = {x, y, is_in_space ? z : 0};
    zoom({}, height / look.camera.height);
    // Without this, a screenshot of an open box shows that box.
    follow_camera();
}

void Session::fit_camera() {
    if (scene_) look.camera.fit(scene_->inputs->bounds());
}

bool Session::is_endless() const {
    const Options& options = request.sampling.options;
    return scene_ && scene_->task.plane_box() != nullptr &&
           scene_->request.revision == request.revision && options.boundary == Boundary::open &&
           options.radius && !request.sampling.polygon;
}

void Session::zoom(Pixels about, double factor) {
    if (!scene_) return;
    Camera whole = look.camera;
    whole.fit(scene_->inputs->bounds());
    const double radius = std::min(scene_->summary.radius, whole.height);
    const double aspect = static_cast<double>(whole.size[0]) / whole.size[1];
    double most = (scene_->task.options.boundary == Boundary::periodic
                       ? (most_tiles - 1) / 1.1 / std::max(aspect, 1.0)
                       : 8) *
                  whole.height;
    // Some two million points, or as many as can be recorded.
    if (is_endless()) most = (request.records_rounds ? 400 : 1400) * radius / std::sqrt(aspect);
    // The last pixels are a 50,000th of a radius wide.
    const double least = std::min(radius * (scene_->recording ? 1e-3 : 0.5), most);
    look.camera.zoom(
        about, std::clamp(look.camera.height * factor, least, std::max(most, look.camera.height)));
}

/// The window on an endless pattern is the view and a margin, in round numbers.
void Session::follow_camera() {
    if (!is_endless()) {
        followed_.reset();
        if (std::exchange(request.window, std::nullopt)) resample();
        return;
    }
    const Box2 visible = look.camera.visible();
    const double radius = *request.sampling.options.radius;
    const auto widened = [&](double margin) {
        const double step = std::exp2(std::floor(std::log2(margin)));
        Box2 box;
        for (int axis = 0; axis < 2; ++axis) {
            box.low[axis] = std::floor((visible.low[axis] - margin) / step) * step;
            box.high[axis] = std::ceil((visible.high[axis] + margin) / step) * step;
        }
        return box;
    };
    const double height = look.camera.height;
    if (request.window && holds(*request.window, widened(radius + height / 64)) &&
        holds(widened(4 * radius + height), *request.window))
        return;
    // A window that failed is not tried again until the camera has moved.
    const std::pair view(look.camera, radius);
    if (std::exchange(followed_, view) == view) return;
    request.window = widened(2 * radius + height / 16);
    resample();
}

void Session::post_measuring() {
    measure_at_.reset();
    const Subject wanted = subject();
    sampling_.post(job(
        [this, wanted, scene = scene_](const std::stop_token& stop) -> Reply {
            return [this, wanted,
                    figures = std::make_shared<const Figures>(
                        measure(*scene, wanted.count, wanted.has_analysis, stop))] {
                figures_ = figures;
                figures_subject_ = wanted;
            };
        },
        [] {}));
}

void Session::export_to(const std::filesystem::path& path) {
    if (!scene_) return;
    if (exporting_.is_busy()) {
        notice = {"Wait for the last export to end."};
        return;
    }
    notice = {fmt::format("Writing {}…", path.string())};
    exporting_.post(job(
        [this, path, scene = scene_, most = look.prefix](const std::stop_token& stop) -> Reply {
            const std::uint64_t count =
                export_points(*scene, most.value_or(UINT64_MAX), path, stop);
            return [this, path, count] {
                notice = {fmt::format("Wrote {} points to {}", cli::count_text(count),
                                      std::filesystem::absolute(path).string())};
            };
        },
        [] {}));
}

void Session::start_work() {
    if (is_interactive_) follow_camera();
    if (!is_stale_) return;
    post_sampling();
    // A quick result is worth waiting for. It shows a frame sooner, and its kernels do not have to
    // take turns on the GPU with this frame's drawing.
    if (is_interactive_ && scene_ && scene_->summary.seconds < 0.004) {
        sampling_.wait(6ms);
        update();
    }
}

void Session::update() {
    std::vector<Reply> replies;
    {
        const std::scoped_lock lock(mutex_);
        replies.swap(replies_);
    }
    for (const Reply& reply : replies) attempt(reply);

    const auto now = Worker::Clock::now();
    const bool has_changed = std::exchange(last_subject_, subject()) != subject();
    if (scene_ && !has_fresh_figures() && (has_changed || is_sampling()))
        measure_at_ = now + (is_interactive_ ? 120ms : 0ms);
    if (measure_at_ && now >= *measure_at_ && !is_sampling()) post_measuring();
}

bool Session::is_busy() {
    // In this order, since a job leaves its reply before it ends.
    const bool is_working = sampling_.is_busy() || exporting_.is_busy();
    const std::scoped_lock lock(mutex_);
    return is_working || is_stale_ || measure_at_ || !replies_.empty();
}

std::uint64_t Session::shown_count() const {
    return scene_ ? std::min(scene_->summary.count, look.prefix.value_or(UINT64_MAX)) : 0;
}

int Session::step_count() const {
    if (!scene_ || !scene_->recording) return 0;
    return Step::phases * static_cast<int>(scene_->recording->rounds.size());
}

}  // namespace dartfield::view
