// A small chart with axes, as wide as the pane that it is in.
#pragma once

#include <string>
#include <string_view>

#include "apps/view/panels/widgets.hpp"
#include "dartfield/request.hpp"

namespace dartfield::view {

class Plot {
public:
    /// `range` is what the axes span.
    Plot(const Box2& range, float height);

    /// A line across the chart, with its label beside the axis.
    void mark_x(double x, const std::string& label) const;
    void mark_y(double y, const std::string& label) const;
    void bar(double from_x, double to_x, double y, const Colour& colour) const;
    void line(Point2<double> from, Point2<double> to, const Colour& colour) const;
    /// Where the mouse is held down in it.
    [[nodiscard]] std::optional<double> pressed_x() const;

private:
    /// What is out of range lies on the border.
    [[nodiscard]] ImVec2 pixel(double x, double y) const;

    Box2 range_;
    ImVec2 top_left_;
    ImVec2 size_;
    bool is_pressed_;
    ImDrawList* list_ = ImGui::GetWindowDrawList();
};

}  // namespace dartfield::view
