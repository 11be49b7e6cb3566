#include "apps/view/panels/widgets.hpp"

#include <backends/imgui_impl_opengl3.h>

#include <array>
#include <cmath>
#include <initializer_list>

#include "embedded/font.hpp"

namespace dartfield::view {
namespace {

void load_font(float scale) {
    // Latin, Greek and Cyrillic for the names of files, and punctuation, arrows and shapes.
    static constexpr std::array<ImWchar, 9> ranges{0x20,   0x4ff,  0x2010, 0x2027, 0x2190,
                                                   0x2193, 0x25a0, 0x25cf, 0};
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    ImFontAtlas& fonts = *ImGui::GetIO().Fonts;
    fonts.Clear();
    const std::span font = embedded::font();
    // NOLINTNEXTLINE(*-const-cast): it is only read.
    fonts.AddFontFromMemoryTTF(const_cast<unsigned char*>(font.data()),
                               static_cast<int>(font.size()), std::round(15 * scale), &config,
                               ranges.data());
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui_ImplOpenGL3_CreateFontsTexture();
}

}  // namespace

void apply_theme(float scale) {
    ImGuiStyle style;
    style.WindowPadding = {12, 10};
    style.FramePadding = {7, 4};
    style.ItemSpacing = {5, 5};
    style.FrameRounding = style.GrabRounding = style.PopupRounding = 3;
    style.WindowBorderSize = 0;
    style.ScrollbarSize = 10;
    style.ScaleAllSizes(scale);
    const auto paint = [&](const Colour& colour, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) style.Colors[part] = to_vector(colour);
    };
    paint(palette::text, {ImGuiCol_Text, ImGuiCol_CheckMark});
    paint(palette::panel, {ImGuiCol_ScrollbarBg});
    paint(palette::control,
          {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Separator, ImGuiCol_PopupBg});
    paint(from_hex(0x364354), {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive,
                               ImGuiCol_ButtonHovered, ImGuiCol_ScrollbarGrab});
    paint(palette::accent, {ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_ButtonActive});
    ImGui::GetStyle() = style;
    load_font(scale);
}

Pane::Pane(const char* name, ImVec2 place, ImVec2 pivot, ImVec2 size, const Colour& colour,
           ImGuiWindowFlags flags) {
    ImGui::SetNextWindowPos(place, ImGuiCond_Always, pivot);
    ImGui::SetNextWindowSize(size);
    ImGui::PushStyleColor(ImGuiCol_WindowBg, to_vector(colour));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, size.y == 0 ? em(0.4F) : 0);
    ImGui::Begin(name, nullptr,
                 flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                     ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PopStyleVar();
    ImGui::PopStyleColor();
}

void text(std::string_view words, const Colour& colour) {
    ImGui::PushStyleColor(ImGuiCol_Text, to_vector(colour));
    ImGui::PushTextWrapPos();
    ImGui::TextUnformatted(words.data(), words.data() + words.size());
    ImGui::PopTextWrapPos();
    ImGui::PopStyleColor();
}

void heading(std::string_view words) {
    ImGui::Dummy({0, em(0.15F)});
    text(words, palette::empty_pixel);
}

void row(std::string_view name) {
    ImGui::AlignTextToFramePadding();
    text(name, palette::quiet_text);
    ImGui::SameLine(em(6));
    ImGui::SetNextItemWidth(-1);
}

void hint(std::string_view words) {
    if (!ImGui::IsItemHovered() || ImGui::IsMouseDown(ImGuiMouseButton_Left)) return;
    ImGui::BeginTooltip();
    ImGui::TextUnformatted(words.data(), words.data() + words.size());
    ImGui::EndTooltip();
}

std::optional<int> buttons(std::span<const std::string_view> names, int chosen) {
    const auto count = static_cast<float>(names.size());
    const float gap = em(0.14F);
    const float width = (ImGui::GetContentRegionAvail().x - (count - 1) * gap) / count;
    std::optional<int> pressed;
    ImGui::BeginGroup();
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
    for (int index = 0; index < std::ssize(names); ++index) {
        if (index > 0) ImGui::SameLine(0, gap);
        const int coloured = index == chosen ? 2 : 0;
        for (int part = 0; part < coloured; ++part)
            ImGui::PushStyleColor(ImGuiCol_Button + part, to_vector(palette::accent));
        if (ImGui::Button(std::string(names[index]).c_str(), {width, 0}) && index != chosen)
            pressed = index;
        ImGui::PopStyleColor(coloured);
    }
    ImGui::PopStyleVar();
    ImGui::EndGroup();
    return pressed;
}

std::optional<double> ratio_slider(const char* id, double value, double least, double most,
                                   const std::string& shown) {
    auto share = static_cast<float>(std::log(value / least) / std::log(most / least));
    if (!std::isfinite(share)) share = 1;
    if (!ImGui::SliderFloat(id, &share, 0, 1, shown.c_str(),
                            ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat))
        return std::nullopt;
    return least * std::pow(most / least, share);
}

std::optional<std::string> field(const char* id, std::string shown) {
    // ImGui writes each edit to the string, but not the last one again when it lets go.
    static std::string edited;
    if (ImGui::InputText(id, &shown, ImGuiInputTextFlags_AutoSelectAll)) edited = shown;
    return ImGui::IsItemDeactivatedAfterEdit() ? std::optional(edited) : std::nullopt;
}

}  // namespace dartfield::view
