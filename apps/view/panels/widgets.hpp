// The pieces that the panels are made of. Lengths follow the font, so they follow the screen's
// scale.
#pragma once

#include <imgui.h>
#include <imgui_stdlib.h>

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "apps/view/palette.hpp"

namespace dartfield::view {

/// Sets the colours, the sizes and the font, for so many pixels to a unit of layout.
void apply_theme(float scale);

/// A length in the font's heights.
[[nodiscard]] inline float em(float count = 1) {
    return count * ImGui::GetFontSize();
}
[[nodiscard]] inline ImVec4 to_vector(const Colour& colour) {
    return {colour[0], colour[1], colour[2], colour[3]};
}
[[nodiscard]] inline ImU32 packed(const Colour& colour) {
    return ImGui::ColorConvertFloat4ToU32(to_vector(colour));
}

/// A window without decoration, for as long as this lasts.
class Pane {
public:
    /// `pivot` says which of its corners is at `place`. A height of 0 fits its contents.
    Pane(const char* name, ImVec2 place, ImVec2 pivot, ImVec2 size, const Colour& colour,
         ImGuiWindowFlags flags = 0);
    Pane(const Pane&) = delete;
    Pane& operator=(const Pane&) = delete;
    ~Pane() { ImGui::End(); }
};

/// Text is never taken for a format, since it may quote a user's.
void text(std::string_view words, const Colour& colour = palette::text);
void heading(std::string_view words);
/// Starts a row with its name, and gives the next control the rest of it.
void row(std::string_view name);
/// For the last control.
void hint(std::string_view words);

/// Buttons that share the rest of a row. Returns the one that was pressed.
std::optional<int> buttons(std::span<const std::string_view> names, int chosen = -1);

/// A slider whose every step is the same factor. `shown` is written on it.
std::optional<double> ratio_slider(const char* id, double value, double least, double most,
                                   const std::string& shown);

/// Returns what was typed, once the user has pressed Enter or moved on.
std::optional<std::string> field(const char* id, std::string shown);

}  // namespace dartfield::view
