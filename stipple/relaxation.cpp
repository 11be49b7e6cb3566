#include "stipple/relaxation.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <tuple>
#include <utility>

namespace dartfield::detail {
namespace {

/// In spacings of the dots around it. A narrower kernel lets the tone drift.
constexpr double kernel_width = 2.5;
/// These two are in least spacings.
constexpr double widest_kernel = 20;
constexpr double longest_step = 0.75;
/// Widths moved for each unit of force. From about 0.15 on, dots overshoot and never settle.
constexpr double mobility = 0.11;

// A texel is at least a quarter of the least spacing, unless it is the only one along its axis.
static_assert(8 * widest_kernel + 2 <= max_kernel_texels);

constexpr double enough_room = Neighbours::enough_room;
constexpr Point2<double> nowhere{HUGE_VAL, HUGE_VAL};

bool is_within(double reach, Point2<double> from, Point2<double> to) {
    return std::abs(to[0] - from[0]) <= reach && std::abs(to[1] - from[1]) <= reach;
}

}  // namespace

Relaxation::Relaxation(const Team& team, const Ink& ink, const InkGrid& grid,
                       const RelaxationPlan& plan, std::span<const Point2<double>> dots,
                       std::span<const Point2<double>> fixed)
    : team_(&team),
      ink_(&ink),
      grid_(&grid),
      plan_(plan),
      count_(dots.size()),
      strips_(enrol(dots, fixed), ink.box().low[1], ink.box().high[1],
              kernel_width * plan.least_spacing) {}

std::vector<Relaxation::Dot> Relaxation::enrol(std::span<const Point2<double>> dots,
                                               std::span<const Point2<double>> fixed) const {
    std::vector<Dot> all;
    all.reserve(dots.size());
    const auto add = [&](Point2<double> place) {
        all.push_back({place, kernel_width, static_cast<std::uint32_t>(all.size())});
    };
    std::ranges::for_each(dots, add);
    const Rect in_sight = Rect{ink_->box().low, ink_->box().high}.widened(plan_.radius);
    for (const Point2<double> point : fixed) {
        if (in_sight.holds(Rect::at(point))) add(point);
    }
    return all;
}

template <typename Move>
void Relaxation::sweep(double range, const Move& move) {
    strips_.sort([&](std::size_t count, const auto& task) { team_->for_each(count, task); });
    const auto band = static_cast<std::size_t>(
        std::min(range / strips_.height() + 2, static_cast<double>(strips_.count())));
    const std::size_t bands = (strips_.count() + band - 1) / band;
    for (const std::size_t parity : {0, 1}) {
        team_->for_each((bands + 1 - parity) / 2, [&](std::size_t pair) {
            const std::size_t first = (2 * pair + parity) * band;
            Neighbours neighbours(plan_.radius);
            for (Dot& dot : strips_.items(first, first + band)) {
                if (dot.index < count_) move(dot, neighbours);
            }
        });
    }
}

std::optional<Point2<double>> Relaxation::ink_in_probe(Point2<double> from,
                                                       std::array<int, 2> shift) const {
    const Stretch& probes = ink_->probes();
    // The dot keeps its place within a probe if it can, so that no two land on one spot.
    for (const double kept : {1.0, 0x1p-8}) {
        Point2<double> place{};
        for (int axis = 0; axis < 2; ++axis) {
            const double start = probes.along(axis, from[axis]);
            const double centre = probes.texel_at(axis, start) + 0.5;
            place[axis] =
                coordinate_of(probes, axis, centre + shift[axis] + kept * (start - centre));
        }
        if (ink_->is_at(rounded(place))) return rounded(place);
    }
    return std::nullopt;
}

template <typename Take>
void Relaxation::seek_ink(Point2<double> from, double reach, const Take& take) const {
    const Stretch& probes = ink_->probes();
    const auto try_probe = [&](int right, int up) {
        const std::optional<Point2<double>> place = ink_in_probe(from, {right, up});
        return place && is_within(reach, from, *place) && take(*place);
    };
    const auto probes_in_reach = [&](int axis) {
        return static_cast<int>(std::min<double>(reach * probes.scale[axis], probes.size[axis]));
    };
    const int columns = probes_in_reach(0);
    const int rows = probes_in_reach(1);
    for (int ring = 0; ring <= columns + rows; ++ring) {
        for (int up = -std::min(ring, rows); up <= std::min(ring, rows); ++up) {
            const int right = ring - std::abs(up);
            if (right > columns) continue;
            if (try_probe(right, up) || (right > 0 && try_probe(-right, up))) return;
        }
    }
}

void Relaxation::relax() {
    const double range = plan_.radius + widest_kernel * plan_.least_spacing;
    sweep(range, [&](Dot& dot, Neighbours& neighbours) { step(dot, neighbours); });
}

void Relaxation::step(Dot& dot, Neighbours& neighbours) const {
    const double width = dot.width * plan_.least_spacing;
    const double reach = longest_step * plan_.least_spacing;
    // The dot may take a step, and so may each neighbour have since it was sorted.
    neighbours.gather(strips_, dot, std::max(width, plan_.radius + 2 * reach));

    const BlurredInk ink = blur(*grid_, dot.place, width);
    const double dots_per_ink = (width / plan_.full_spacing) * (width / plan_.full_spacing);
    const Point2<double> push = neighbours.push(width);
    const Point2<double> force{push[0] + dots_per_ink * ink.slope[0],
                               push[1] + dots_per_ink * ink.slope[1]};

    // The kernel grows or shrinks to hold its share of dots.
    const double held = dots_per_ink * ink.height / (kernel_volume * kernel_width * kernel_width);
    const double growth = 1 / std::sqrt(std::clamp(held, 0.1, 2.0));
    dot.width = static_cast<float>(std::clamp(dot.width * growth, kernel_width, widest_kernel));
    // Its force means little until it fits.
    if (held < 0.5 && dot.width < widest_kernel) return;

    const auto move_to = [&](Point2<double> place) {
        if (!is_within(reach, dot.place, place) || neighbours.room_at(place) < enough_room)
            return false;
        dot.place = place;
        return true;
    };
    const double strength = std::sqrt(force[0] * force[0] + force[1] * force[1]);
    const double stride = std::min(mobility * width, 0.99 * reach / strength);
    for (const double share : {1.0, 0.4}) {
        const Point2<double> target = rounded(
            {dot.place[0] + share * stride * force[0], dot.place[1] + share * stride * force[1]});
        if (!ink_->is_at(target)) {
            seek_ink(target, reach, move_to);
            return;
        }
        if (move_to(target)) return;
    }
}

double Relaxation::land(bool may_drop) {
    // Far enough to find the probe that gave the dot's texel its ink.
    const auto pitch = [](const Stretch& grid) { return 1 / std::ranges::min(grid.scale); };
    const double reach = pitch(grid_->texels()) + pitch(ink_->probes());
    const double range = plan_.radius + 2 * reach;
    std::mutex mutex;
    double least_room = enough_room;
    sweep(range, [&](Dot& dot, Neighbours& neighbours) {
        if (ink_->is_at(dot.place)) return;
        neighbours.gather(strips_, dot, range);
        Point2<double> best = nowhere;
        double best_room = may_drop ? enough_room : 0;
        seek_ink(dot.place, reach, [&](Point2<double> place) {
            const double room = neighbours.room_at(place);
            if (room >= best_room) std::tie(best, best_room) = std::pair(place, room);
            return room >= enough_room;
        });
        dot.place = best;
        const std::scoped_lock lock(mutex);
        if (best != nowhere) least_room = std::min(least_room, best_room);
    });
    if (least_room == enough_room) return plan_.radius;
    return std::max(least_room - (enough_room - 1), least_room / 2) * plan_.radius;
}

std::vector<Point2<double>> Relaxation::dots() {
    std::vector<Point2<double>> places(count_);
    for (const Dot& dot : strips_.items()) {
        if (dot.index < count_) places[dot.index] = dot.place;
    }
    std::erase(places, nowhere);
    return places;
}

Point2<double> Relaxation::rounded(Point2<double> place) const {
    if (!plan_.is_float32) return place;
    // g++ 12 vectorises a plain pair of casts to float and back, and then drops them.
    const volatile auto x = static_cast<float>(place[0]);
    const volatile auto y = static_cast<float>(place[1]);
    return {x, y};
}

}  // namespace dartfield::detail
