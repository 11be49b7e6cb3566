#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "apps/cli/output.hpp"
#include "apps/view/panels/panels.hpp"
#include "apps/view/panels/plot.hpp"

namespace dartfield::view {
namespace {

using cli::count_text;

std::string explanation(const gl::Recording& recording, Step step) {
    const gl::RecordedRound& round = recording.rounds[step.round()];
    const bool is_last = step.round() + 1 == std::ssize(recording.rounds);
    switch (step.phase()) {
        case Phase::list:
            if (step.round() == 0)
                return fmt::format(
                    "The empty list starts as {} cells, each so small that it can hold only one "
                    "point.",
                    count_text(round.pixels.size()));
            return fmt::format(
                "Each pixel was split in four. The {} that no point covers are the new empty list.",
                count_text(round.pixels.size()));
        case Phase::throw_darts:
            return fmt::format(
                "Each empty pixel throws a random number of darts, one on average: {} in all.",
                count_text(round.darts.size()));
        case Phase::resolve:
            return fmt::format(
                "A dart is kept unless an earlier point is within r of it: {} are kept, and {} "
                "rejected.",
                count_text(round.kept.size()), count_text(round.darts.size() - round.kept.size()));
        default:
            if (is_last)
                return "No pixel is left, so no dart can ever fit again. The set is maximal.";
            if (step.round() > 2)
                return "Pixels are now finer than the coverage texture, so each is tested against "
                       "the points around it.";
            return "Each new point marks the texels that lie wholly within r of it. No dart need "
                   "land there again.";
    }
}

void legend() {
    constexpr std::array<std::pair<const char*, Colour>, 6> keys{
        {{"empty pixel", palette::empty_pixel},
         {"dart", palette::dart},
         {"kept", palette::kept},
         {"rejected", palette::rejected},
         {"earlier point", palette::point},
         {"coverage", from_hex(0x7b69b3)}}};
    for (const auto& [name, colour] : keys) {
        if (ImGui::GetContentRegionAvail().x < ImGui::CalcTextSize(name).x + em(1.5F))
            ImGui::NewLine();
        text("■", colour);
        ImGui::SameLine();
        text(name, palette::quiet_text);
        ImGui::SameLine(0, em(0.9F));
    }
    ImGui::NewLine();
}

/// The empty pixels and the new points of each round, on a logarithmic axis.
void convergence(Actions& actions, const gl::Recording& recording) {
    const auto height_of = [](std::size_t count) {
        return count == 0 ? -1 : std::log10(static_cast<double>(count));
    };
    double top = 1;
    for (const gl::RecordedRound& round : recording.rounds)
        top = std::max(top, height_of(round.pixels.size()));
    const int rounds = static_cast<int>(recording.rounds.size());
    const Plot plot({{-0.5, -0.3}, {rounds - 0.5, top + 0.2}}, em(7.5F));
    constexpr std::array labels{"1", "10", "100", "1k", "10k", "100k", "1M"};
    for (int decade = 0; decade <= top && decade < std::ssize(labels); ++decade)
        plot.mark_y(decade, labels[decade]);
    const int now = actions.session.look.step.round();
    for (int index = 0; index < rounds; ++index) {
        if (rounds < 12 || index % 2 == 0) plot.mark_x(index, std::to_string(index));
        const float opacity = index <= now ? 1 : 0.25F;
        const gl::RecordedRound& round = recording.rounds[index];
        if (index == now) plot.bar(index - 0.5, index + 0.5, top + 1, faded(palette::point, 0.12F));
        plot.bar(index - 0.38, index, height_of(round.pixels.size()),
                 faded(palette::empty_pixel, opacity));
        plot.bar(index, index + 0.38, height_of(round.kept.size()), faded(palette::kept, opacity));
    }
    if (const auto x = plot.pressed_x())
        actions.step_by(static_cast<int>((*x + 0.5) * Step::phases) -
                        actions.session.look.step.number);
}

}  // namespace

void rounds_panel(Actions& actions, const Area& canvas) {
    if (actions.session.step_count() == 0) return;
    const Step step = actions.session.look.step;
    const Pane pane("phase", {canvas.top_left.x + em(0.7F), em(0.7F)}, {0, 0},
                    {std::min(em(46), canvas.width() - em(1.4F)), 0}, faded(palette::panel, 0.96F));
    ImGui::AlignTextToFramePadding();
    text(fmt::format("Round {}", step.round()));
    ImGui::SameLine(em(6));
    constexpr std::array<std::string_view, Step::phases> names{"1  List", "2  Throw", "3  Resolve",
                                                               "4  Mark"};
    if (const auto phase = buttons(names, static_cast<int>(step.phase())))
        actions.step_by(*phase - static_cast<int>(step.phase()));
    text(explanation(*actions.session.scene()->recording, step));
    if (const auto count = actions.session.scene()->task.options.count)
        text(fmt::format("The count then takes the first {} to arrive.", count_text(*count)),
             palette::quiet_text);
    legend();
}

void rounds_controls(Actions& actions) {
    if (actions.session.step_count() == 0) return;
    heading("Rounds");
    const std::array<std::string_view, 3> names{"◀ Back", actions.is_playing ? "Pause" : "Play",
                                                "Step ▶"};
    const std::optional<int> pressed = buttons(names);
    hint("←, Space and →");
    if (pressed == 1) {
        actions.toggle_playing();
    } else if (pressed) {
        actions.step_by(*pressed - 1);
    }
    text("Empty pixels and new points, by round", palette::quiet_text);
    convergence(actions, *actions.session.scene()->recording);
}

}  // namespace dartfield::view
