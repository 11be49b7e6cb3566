#include "apps/view/actions.hpp"

#include <fmt/format.h>
#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

#include "io/text.hpp"

namespace dartfield::view {
namespace {

/// A painted map would otherwise make its own size the box.
std::optional<cli::AnyBox> box_to_name(const Scene& scene) {
    const Request& request = scene.request;
    if (request.window || request.density || request.mask) return *scene.task.plane_box();
    return request.sampling.domain.box;
}

bool is_an_input(const std::filesystem::path& file, const Request& request) {
    return std::ranges::any_of(file_options(request), [&](const FileOption& option) {
        std::error_code ignored;
        return equivalent(file, option.file, ignored);
    });
}

std::string cloud_word(const Request& request) {
    return shell_word(std::filesystem::absolute(*request.cloud).string());
}

}  // namespace

double rounded(double value) {
    return io::parse<double>(fmt::format("{:.3g}", value)).value_or(value);
}

int dimension_of(const Scene& scene) {
    return scene.task.in_space<Box3>() != nullptr || scene.task.in_space<Solid>() != nullptr ? 3
                                                                                             : 2;
}

void Actions::set_radius(double radius) {
    session.request.sampling.options.radius = radius;
    session.request.sampling.options.count.reset();
    session.resample();
}

void Actions::set_count(std::uint64_t count) {
    session.request.sampling.options.count = count;
    session.request.sampling.options.radius.reset();
    session.resample();
}

void Actions::scale_spacing(double factor) {
    const Options& options = session.request.sampling.options;
    if (options.radius) {
        set_radius(rounded(*options.radius * factor));
    } else if (options.count && session.scene()) {
        const double count =
            static_cast<double>(*options.count) / std::pow(factor, dimension_of(*session.scene()));
        set_count(static_cast<std::uint64_t>(std::max(factor < 1 ? std::ceil(count) : count, 1.0)));
    }
}

void Actions::set_seed(std::uint64_t seed) {
    session.request.sampling.options.seed = seed;
    session.resample();
}

void Actions::set_boundary(Boundary boundary) {
    Options& options = session.request.sampling.options;
    options.boundary = boundary;
    // Only a radius names an endless pattern.
    if (boundary == Boundary::open && options.count && session.scene())
        set_radius(rounded(session.scene()->summary.radius));
    session.resample();
}

void Actions::next_boundary() {
    const auto& scene = session.scene();
    if (!scene || scene->request.cloud || scene->task.mesh() != nullptr) return;
    const Options& shown = scene->task.options;
    const bool can_be_open =
        !shown.density && !shown.spacing && !shown.mask && shown.classes.empty();
    const int next = static_cast<int>(session.request.sampling.options.boundary) + 1;
    set_boundary(static_cast<Boundary>(next % (can_be_open ? 3 : 2)));
}

void Actions::set_progressive(bool is_on) {
    session.request.sampling.options.progressive = is_on;
    session.look.prefix.reset();
    session.resample();
}

void Actions::set_solid(bool is_solid) {
    cli::SampleCommand& sampling = session.request.sampling;
    const auto file = sampling.domain.mesh ? sampling.domain.mesh : sampling.domain.solid;
    sampling.domain = {};
    (is_solid ? sampling.domain.solid : sampling.domain.mesh) = file;
    // A map of the one means nothing to the other.
    sampling.density.clear();
    sampling.mask.reset();
    set_count(std::max<std::uint64_t>(session.scene()->summary.count, 1));
    session.reload();
}

bool Actions::can_paint() const {
    const auto& scene = session.scene();
    return scene && scene->task.plane_box() != nullptr && !session.request.records_rounds &&
           scene->request.revision == session.request.revision &&
           session.request.sampling.options.boundary != Boundary::open;
}

void Actions::paint(Pixels from, Pixels to, bool is_reversed) {
    const Scene& scene = *session.scene();
    const Box2& box = *scene.task.plane_box();
    Request& request = session.request;
    const bool is_density = tool_ == Tool::density;
    std::shared_ptr<const Painting>& painting = is_density ? request.density : request.mask;
    if (!painting) {
        painting = is_density ? scene.inputs->density() : scene.inputs->mask();
        // With a count, a stroke would move every point. And a blank density is set low, to leave
        // room for denser strokes.
        const bool is_blank = is_density && !painting;
        const Options& options = request.sampling.options;
        if (options.count || (options.radius && is_blank))
            set_radius(rounded(scene.summary.radius / (is_blank ? 2.5 : 1)));
        if (!painting)
            painting = std::make_shared<Painting>(
                Painting::flat(box, is_blank && options.radius ? 41 : 255));
    }

    const Camera& camera = session.look.camera;
    const auto place = [&](Pixels pixel) {
        return Point2<double>{camera.place_at(pixel)[0], camera.place_at(pixel)[1]};
    };
    const auto density = static_cast<std::uint8_t>(std::lround(255 * brush_density));
    const std::array<std::uint8_t, 2> values =
        is_density ? std::array<std::uint8_t, 2>{density, 0} : std::array<std::uint8_t, 2>{0, 255};
    // The worker may still be reading the last one.
    const auto next = std::make_shared<Painting>(*painting);
    const Painting::Stroke stroke{place(from), place(to),
                                  brush_radius * session.look.scale / camera.scale(),
                                  values[is_reversed ? 1 : 0], is_density};
    if (request.sampling.options.boundary == Boundary::periodic) {
        next->paint_tiled(box, stroke);
    } else {
        next->paint(box, stroke);
    }
    painting = next;
    session.resample();
}

void Actions::clear_paint() {
    Request& request = session.request;
    const Options& options = request.sampling.options;
    if (request.density && !session.scene()->inputs->density() && options.radius)
        set_radius(rounded(*options.radius * 2.5));
    request.density.reset();
    request.mask.reset();
    session.resample();
}

void Actions::show_rounds(bool is_on) {
    if (is_on && session.scene() && session.scene()->task.plane_box() == nullptr) {
        session.notice = {"Rounds can be watched in the plane alone."};
        return;
    }
    // A count would drop the last few points that the rounds keep.
    if (is_on && session.request.sampling.options.count && session.scene())
        set_radius(rounded(session.scene()->summary.radius));
    session.request.records_rounds = is_on;
    session.look.step = {};
    is_playing = false;
    session.resample();
    if (!is_on) session.fit_camera();
}

void Actions::step_by(int steps) {
    is_playing = false;
    int& number = session.look.step.number;
    number = std::clamp(number + steps, 0, std::max(session.step_count() - 1, 0));
}

void Actions::toggle_playing() {
    if (!session.request.records_rounds) show_rounds(true);
    if (session.look.step.number + 1 == session.step_count()) session.look.step = {};
    is_playing = !is_playing && session.request.records_rounds;
    next_step_ = Clock::now() + std::chrono::milliseconds(400);
}

void Actions::play() {
    is_playing &= session.request.records_rounds;
    if (!is_playing || Clock::now() < next_step_) return;
    if (session.step_count() > 0) {
        step_by(1);
        is_playing = session.look.step.number + 1 < session.step_count();
    }
    // Little happens in the late rounds.
    next_step_ =
        Clock::now() + std::chrono::milliseconds(session.look.step.round() < 3 ? 1100 : 350);
}

void Actions::export_points() {
    std::error_code ignored;
    if (std::filesystem::exists(export_name, ignored) && !would_replace()) {
        warned_of_ = export_name;
        session.notice = {
            fmt::format("{} exists. Press Replace, or give another name.", export_name)};
        return;
    }
    warned_of_.reset();
    session.export_to(export_name);
}

void Actions::escape() {
    tool_ = Tool::move;
    warned_of_.reset();
    session.notice.reset();
}

void Actions::copy(const std::function<std::string()>& make_text) {
    if (!session.scene()) return;
    session.attempt([&] {
        const std::string text = make_text();
        ImGui::SetClipboardText(text.c_str());
        session.notice = {"Copied: " + text};
    });
}

void Actions::copy_sample_command() {
    copy([&] {
        const Scene& scene = *session.scene();
        const Request& request = scene.request;
        std::filesystem::path name = export_name;
        // The command asks nobody before it replaces a file.
        for (int number = 2; exists(name) && is_an_input(name, request); ++number) {
            const std::filesystem::path given = export_name;
            name.replace_filename(
                fmt::format("{}-{}{}", given.stem().string(), number, given.extension().string()));
        }
        // "./" keeps a name that starts with a dash from being an option.
        const std::string output = (export_name.starts_with('-') ? "./" : "") + name.string();
        return fmt::format("dartfield {}{} -o {}",
                           request.cloud ? "thin " + cloud_word(request) : "sample",
                           options_text(request, box_to_name(scene)), shell_word(output));
    });
}

void Actions::copy_view_command() {
    copy([&] {
        const Scene& scene = *session.scene();
        const Look& look = session.look;
        const Camera& camera = look.camera;
        std::string text = "dartfield-view";
        if (scene.request.cloud) text += " --cloud " + cloud_word(scene.request);
        text += options_text(scene.request, box_to_name(scene));
        text +=
            fmt::format(" --style {} --look={},{}", cli::style_names[static_cast<int>(look.style)],
                        fmt::join(camera.middle, ","), camera.height);
        if (scene.inputs->is_in_space()) {
            text += fmt::format(" --orbit={},{} --slice {}:{}", camera.turn, camera.tilt,
                                "xyz"[look.slice.axis], look.slice.share);
        }
        if (look.prefix) text += fmt::format(" --prefix {}", *look.prefix);
        if (scene.recording) {
            text += fmt::format(" --step {}:{}", look.step.round(),
                                cli::phase_names[static_cast<int>(look.step.phase())]);
        }
        return text +
               (session.wants_analysis && scene.task.plane_box() != nullptr ? " --analysis" : "");
    });
}

}  // namespace dartfield::view
