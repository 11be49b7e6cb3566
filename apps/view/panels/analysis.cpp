#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include "apps/view/draw/surface.hpp"
#include "apps/view/panels/panels.hpp"
#include "apps/view/panels/plot.hpp"

namespace dartfield::view {
namespace {

/// White noise is mid-grey.
detail::gl::Object texture_for(const Spectrum& spectrum) {
    std::vector<std::uint8_t> samples;
    for (const float power : spectrum.power) {
        const float level = power / (1 + power);
        for (const float gamma : {1.25F, 1.05F, 0.8F})
            samples.push_back(static_cast<std::uint8_t>(255 * std::pow(level, gamma)));
    }
    return texture_of(samples, spectrum.size, spectrum.size);
}

/// `unit` is the length of one step along the plot's axis.
void plot_curve(const Curve& curve, double unit, double most_x, float height) {
    const auto top = static_cast<int>(std::clamp(std::ceil(std::ranges::max(curve.y)), 2.0, 6.0));
    const Plot plot({.high = {most_x, static_cast<double>(top)}}, height);
    for (int x = 0; x <= most_x; ++x) plot.mark_x(x, std::to_string(x));
    for (int y = 0; y <= top; y += top > 4 && y > 0 ? 2 : 1) plot.mark_y(y, std::to_string(y));
    for (std::size_t index = 1; index < curve.x.size() && curve.x[index] / unit <= most_x;
         ++index) {
        plot.line({curve.x[index - 1] / unit, curve.y[index - 1]},
                  {curve.x[index] / unit, curve.y[index]}, palette::dart);
    }
}

}  // namespace

void AnalysisPanel::draw(const Session& session, const Area& canvas) {
    const auto& scene = session.scene();
    if (!session.wants_analysis || !scene || scene->task.plane_box() == nullptr) return;
    const float width = std::min({em(17), canvas.width() / 2, canvas.height() / 2.3F});
    const Pane pane("analysis",
                    {canvas.bottom_right.x - em(0.7F), canvas.bottom_right.y - em(0.7F)}, {1, 1},
                    {width, 0}, faded(palette::panel, 0.96F));
    const auto& figures = session.figures();
    if (!figures || !figures->analysis) {
        text(
            session.has_fresh_figures() ? "There are too few points for a spectrum." : "Measuring…",
            palette::quiet_text);
        return;
    }
    const Analysis& analysis = *figures->analysis;
    if (figures != figures_) spectrum_ = texture_for(analysis.spectrum);
    figures_ = figures;

    text("Power spectrum", palette::quiet_text);
    const float side = ImGui::GetContentRegionAvail().x;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): ImGui's way of naming a texture.
    ImGui::Image(reinterpret_cast<ImTextureID>(std::uintptr_t{spectrum_.name()}), {side, side},
                 {0, 1}, {1, 0});
    hint("Blue noise has a dark middle, and rings that favour no direction.");
    if (const Options& options = scene->task.options;
        !options.polygon.empty() || options.mask || options.density || options.spacing)
        text("The region or map shows too: 1 is for an evenly filled box.", palette::dart);
    if (analysis.radial_mean.y.empty() || analysis.pair_correlation.y.empty()) return;
    text("Its mean, by cycles a spacing", palette::quiet_text);
    plot_curve(analysis.radial_mean, 1 / analysis.spacing, 3, 0.42F * width);
    text("Pair correlation, by spacings", palette::quiet_text);
    plot_curve(analysis.pair_correlation, analysis.spacing, 3, 0.42F * width);
    hint(
        "A spacing is the side of the square that a point has to itself.\nWhite noise is 1 in both "
        "plots.");
}

}  // namespace dartfield::view
