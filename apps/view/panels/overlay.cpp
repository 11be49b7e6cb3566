#include <imgui.h>
#include <imgui_internal.h>

#include <algorithm>
#include <cmath>

#include "apps/view/panels/panels.hpp"
#include "apps/view/panels/widgets.hpp"

namespace dartfield::view {
namespace {

Pixels on_canvas(ImVec2 place, const Area& canvas) {
    return {place.x - (canvas.top_left.x + canvas.width() / 2), canvas.height() / 2 - place.y};
}

ImVec2 in_window(Pixels pixel, const Area& canvas) {
    return {canvas.top_left.x + canvas.width() / 2 + static_cast<float>(pixel[0]),
            canvas.height() / 2 - static_cast<float>(pixel[1])};
}

/// For the canvas's own button, while it is held.
void drag(Actions& actions, const Area& canvas) {
    const ImGuiIO& io = ImGui::GetIO();
    Camera& camera = actions.session.look.camera;
    const bool is_press = ImGui::IsItemActivated();
    const ImVec2 moved = is_press ? ImVec2() : io.MouseDelta;
    if (!is_press && moved.x == 0 && moved.y == 0) return;
    const bool only_pans = io.KeyShift || ImGui::IsMouseDown(ImGuiMouseButton_Middle);
    const bool is_left = ImGui::IsMouseDown(ImGuiMouseButton_Left);
    if (actions.tool() != Tool::move && !only_pans) {
        actions.paint(on_canvas({io.MousePos.x - moved.x, io.MousePos.y - moved.y}, canvas),
                      on_canvas(io.MousePos, canvas), !is_left);
    } else if (actions.session.scene()->inputs->is_in_space() && is_left && !only_pans) {
        const double degrees = 0.4 / actions.session.look.scale;
        camera.turn = std::remainder(camera.turn - degrees * moved.x, 360);
        camera.tilt = std::clamp(camera.tilt + degrees * moved.y, -90.0, 90.0);
    } else {
        camera.drag({moved.x, -moved.y});
    }
}

/// The largest empty circle, where disks are drawn large enough to compare it with.
void mark_gap(const Session& session, const Area& canvas) {
    const Look& look = session.look;
    if (look.style != Style::disks || !session.has_fresh_figures() || session.scene()->recording ||
        session.scene()->inputs->is_in_space() || session.scene()->buffers.radii != 0 ||
        !session.figures()->largest_gap)
        return;
    const double radius = *session.figures()->largest_gap * look.camera.scale();
    const Pixels centre = look.camera.pixel_of(session.figures()->gap_place);
    if (radius < 4 || radius > 1e4 || std::hypot(centre[0], centre[1]) > 1e5) return;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddCircle(in_window(centre, canvas), static_cast<float>(radius), packed(palette::dart), 64,
                   1.5F * look.scale);
    const ImVec2 label = in_window({centre[0] + radius, centre[1]}, canvas);
    const ImVec2 size = ImGui::CalcTextSize(" largest gap ");
    list.AddRectFilled({label.x + 2, label.y - size.y / 2},
                       {label.x + size.x + 2, label.y + size.y / 2 + 2}, packed(palette::panel));
    list.AddText({label.x + 2, label.y - size.y / 2}, packed(palette::dart), " largest gap ");
}

void show_notice(Session& session, const Area& canvas) {
    const Notice& notice = *session.notice;
    const float padding = 2 * ImGui::GetStyle().WindowPadding.x + 2;
    const float width =
        std::min(ImGui::CalcTextSize(notice.text.c_str()).x + padding, canvas.width() - em(1.4F));
    const Pane pane("notice",
                    {canvas.top_left.x + canvas.width() / 2, canvas.bottom_right.y - em(0.7F)},
                    {0.5F, 1}, {width, 0}, notice.error ? palette::error : palette::control);
    ImGui::BringWindowToDisplayFront(ImGui::GetCurrentWindow());
    text(notice.text);
    if (ImGui::IsWindowHovered() && ImGui::IsMouseClicked(ImGuiMouseButton_Left))
        session.notice.reset();
}

}  // namespace

void canvas_overlay(Actions& actions, const Area& canvas) {
    Session& session = actions.session;
    if (session.notice) show_notice(session, canvas);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    const Pane pane("canvas", canvas.top_left, {0, 0}, {canvas.width(), canvas.height()}, {},
                    ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoScrollbar |
                        ImGuiWindowFlags_NoScrollWithMouse |
                        ImGuiWindowFlags_NoBringToFrontOnFocus);
    ImGui::PopStyleVar();
    if (!session.scene()) return;
    ImGui::InvisibleButton("canvas", {canvas.width(), canvas.height()},
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                               ImGuiButtonFlags_MouseButtonMiddle);
    if (ImGui::IsItemActive()) drag(actions, canvas);
    mark_gap(session, canvas);
    if (!ImGui::IsItemHovered()) return;
    const ImGuiIO& io = ImGui::GetIO();
    if (io.MouseWheel != 0)
        session.zoom(on_canvas(io.MousePos, canvas), std::pow(0.8, io.MouseWheel));
    if (actions.tool() != Tool::move) {
        ImGui::GetWindowDrawList()->AddCircle(io.MousePos,
                                              actions.brush_radius * session.look.scale,
                                              packed(palette::dart), 48, session.look.scale);
    }
}

}  // namespace dartfield::view
