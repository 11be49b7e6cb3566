#include "apps/view/draw/rounds.hpp"

#include <algorithm>

#include "apps/view/draw/surface.hpp"

namespace dartfield::view {

RoundsPicture::RoundsPicture(const gl::Recording& recording)
    : coverage_(texture_of(recording.coverage, recording.width, recording.height)) {
    for (const gl::RecordedRound& round : recording.rounds) {
        rounds_.push_back({Vertices(std::span(round.pixels)), Vertices(std::span(round.darts)),
                           Vertices(std::span(round.kept))});
    }
}

void RoundsPicture::draw_pixels(Brush& brush, const gl::Recording& recording,
                                const Look& look) const {
    const Vertices& pixels = rounds_[look.step.round()].pixels;
    const auto [width, height] = recording.rounds[look.step.round()].sides;
    const double side = std::max(width, height);
    const bool is_subject = look.step.phase() == Phase::list;
    const auto drawn = static_cast<float>(side * look.camera.scale());
    brush.dots(
        pixels.view(), {pixels.count},
        {.colour = faded(palette::empty_pixel, is_subject ? 1 : 0.55F),
         .radius = side / 2,
         .least_radius = look.scale,
         .rim = drawn > 5 ? 0.6F : 0,
         .fill = drawn > 5 ? 0.4F : 1,
         .half_sides = {static_cast<float>(width / side), static_cast<float>(height / side)}});
    // The last holes are far too small to be noticed.
    if (drawn > 2 || pixels.count > 2000) return;
    brush.dots(pixels.view(), {pixels.count},
               {.colour = faded(palette::empty_pixel, 0.6F),
                .least_radius = 9 * look.scale,
                .rim = look.scale,
                .fill = 0});
}

void RoundsPicture::draw(Brush& brush, const gl::Recording& recording, const Look& look) const {
    const int round = look.step.round();
    const Phase phase = look.step.phase();
    const double radius = recording.radius;
    const auto dots = [&](const Vertices& list, const DotStyle& style) {
        brush.dots(list.view(), {list.count}, style);
    };
    const auto spot = [&](const Colour& colour, double share) {
        return DotStyle{
            .colour = colour, .radius = share * radius, .least_radius = 0.9F * look.scale};
    };
    const auto reach = [&](const Colour& colour, float fill) {
        // Rims that are close together would only be noise.
        const bool has_rim = radius * look.camera.scale() > 8;
        return DotStyle{
            .colour = colour, .radius = radius, .rim = has_rim ? look.scale : 0, .fill = fill};
    };

    // A texel holds the round that marked it, in 255ths.
    const int marked_rounds = round + (phase == Phase::mark ? 1 : 0);
    if (coverage_.name() != 0) {
        brush.picture(recording.area, coverage_.name(), palette::coverage,
                      {-255, static_cast<float>(marked_rounds)});
    }
    for (int earlier = 0; earlier < round; ++earlier)
        dots(rounds_[earlier].kept, reach(faded(palette::point, 0.2F), 0.12F));
    if (phase != Phase::mark) draw_pixels(brush, recording, look);
    if (phase >= Phase::resolve)
        dots(rounds_[round].kept,
             reach(faded(palette::kept, phase == Phase::mark ? 0.7F : 0.5F), 0.14F));
    for (int earlier = 0; earlier < round; ++earlier)
        dots(rounds_[earlier].kept, spot(palette::point, 0.1));
    if (phase == Phase::throw_darts) dots(rounds_[round].darts, spot(palette::dart, 0.07));
    // The kept ones are then drawn over their darts.
    if (phase == Phase::resolve) dots(rounds_[round].darts, spot(palette::rejected, 0.06));
    if (phase >= Phase::resolve) {
        DotStyle kept = spot(palette::kept, 0.13);
        kept.least_radius = 1.5F * look.scale;
        dots(rounds_[round].kept, kept);
    }
}

}  // namespace dartfield::view
