#include "apps/view/panels/plot.hpp"

#include <algorithm>

namespace dartfield::view {
namespace {

constexpr float label_share = 0.85F;

ImVec2 size_of(const std::string& label) {
    const ImVec2 size = ImGui::CalcTextSize(label.c_str());
    return {label_share * size.x, label_share * size.y};
}

}  // namespace

Plot::Plot(const Box2& range, float height) : range_(range) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width = std::max(ImGui::GetContentRegionAvail().x, em(4));
    top_left_ = {corner.x + em(2.3F), corner.y + em(0.4F)};
    size_ = {width - em(2.6F), height - em(1.5F)};
    ImGui::PushID(static_cast<int>(ImGui::GetCursorPosY()));
    ImGui::InvisibleButton("plot", {width, height});
    ImGui::PopID();
    is_pressed_ = ImGui::IsItemActive();
    list_->AddRectFilled(top_left_, {top_left_.x + size_.x, top_left_.y + size_.y},
                         packed(palette::background));
}

ImVec2 Plot::pixel(double x, double y) const {
    const auto share = [&](int axis, double value) {
        return static_cast<float>(std::clamp(
            (value - range_.low[axis]) / (range_.high[axis] - range_.low[axis]), 0.0, 1.0));
    };
    return {top_left_.x + share(0, x) * size_.x, top_left_.y + (1 - share(1, y)) * size_.y};
}

void Plot::mark_x(double x, const std::string& label) const {
    const ImVec2 foot = pixel(x, range_.low[1]);
    list_->AddLine(foot, pixel(x, range_.high[1]), packed(faded(palette::outline, 0.3F)));
    list_->AddText(nullptr, em(label_share), {foot.x - size_of(label).x / 2, foot.y + em(0.15F)},
                   packed(palette::quiet_text), label.c_str());
}

void Plot::mark_y(double y, const std::string& label) const {
    const ImVec2 start = pixel(range_.low[0], y);
    list_->AddLine(start, pixel(range_.high[0], y), packed(faded(palette::outline, 0.3F)));
    list_->AddText(nullptr, em(label_share),
                   {start.x - size_of(label).x - em(0.3F), start.y - size_of(label).y / 2},
                   packed(palette::quiet_text), label.c_str());
}

void Plot::bar(double from_x, double to_x, double y, const Colour& colour) const {
    list_->AddRectFilled(pixel(from_x, y), pixel(to_x, range_.low[1]), packed(colour));
}

void Plot::line(Point2<double> from, Point2<double> to, const Colour& colour) const {
    list_->AddLine(pixel(from[0], from[1]), pixel(to[0], to[1]), packed(colour), em(0.11F));
}

std::optional<double> Plot::pressed_x() const {
    if (!is_pressed_) return std::nullopt;
    return range_.low[0] +
           (ImGui::GetMousePos().x - top_left_.x) / size_.x * (range_.high[0] - range_.low[0]);
}

}  // namespace dartfield::view
