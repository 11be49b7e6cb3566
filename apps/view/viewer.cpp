#include "apps/view/viewer.hpp"

#include <backends/imgui_impl_opengl3.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <vector>

#include "apps/cli/output.hpp"
#include "apps/view/panels/widgets.hpp"
#include "apps/view/png_file.hpp"

namespace dartfield::view {

Gui::Gui() {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    // A blinking cursor would need frames while nothing happens.
    ImGui::GetIO().ConfigInputTextCursorBlink = false;
    ImGui_ImplOpenGL3_Init("#version 450 core");
    ImGui_ImplOpenGL3_NewFrame();
}

Gui::~Gui() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui::DestroyContext();
}

void Viewer::draw(GLuint framebuffer, std::array<int, 2> size, float scale) {
    size_ = size;
    if (std::exchange(themed_scale_, scale) != scale) apply_theme(scale);
    const int left = std::min(static_cast<int>(std::lround(290 * scale)), size[0] - 1);
    const Area area{{static_cast<float>(left), 0},
                    {static_cast<float>(size[0]), static_cast<float>(size[1])}};
    session.look.camera.size = {size[0] - left, size[1]};
    session.look.scale = scale;
    ImGui::GetIO().DisplaySize = area.bottom_right;
    ImGui::GetIO().DisplayFramebufferScale = {1, 1};

    session.update();
    ImGui::NewFrame();
    canvas_overlay(actions, area);
    controls_panel(actions, area);
    rounds_panel(actions, area);
    analysis_.draw(session, area);
    ImGui::Render();
    session.start_work();

    canvas_.draw(session.scene(), session.look, framebuffer, left);
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

void Viewer::save_screenshot(const std::filesystem::path& path) const {
    std::vector<std::uint8_t> samples(std::size_t{3} * size_[0] * size_[1]);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, size_[0], size_[1], GL_RGB, GL_UNSIGNED_BYTE, samples.data());
    detail::gl::check("reading the picture");
    write_png(path, samples, size_[0], size_[1]);
}

std::string Viewer::title() const {
    std::string words = "Dartfield";
    if (const auto& scene = session.scene()) {
        words += fmt::format(
            ": {} point{}, radius {:.5g}, seed {}", cli::count_text(session.shown_count()),
            session.shown_count() == 1 ? "" : "s", scene->summary.radius, scene->task.options.seed);
    }
    if (const Step step = session.look.step; session.step_count() > 0)
        words += fmt::format(", round {}, {}", step.round(),
                             cli::phase_names[static_cast<int>(step.phase())]);
    return words;
}

void Viewer::print_figures() const {
    const auto& scene = session.scene();
    if (!scene) return;
    cli::Json figures{{"count", session.shown_count()},
                      {"radius", scene->summary.radius},
                      {"seed", scene->task.options.seed},
                      {"backend", name(scene->summary.backend)},
                      {"seconds", scene->summary.seconds}};
    if (session.has_fresh_figures()) {
        figures["min_distance"] = session.figures()->least_distance;
        figures["largest_gap"] = session.figures()->largest_gap.value_or(NAN);
    }
    cli::print_json(figures);
}

}  // namespace dartfield::view
