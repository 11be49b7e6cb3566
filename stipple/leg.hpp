// Shortens a path through a few thousand points, by 2-opt and Or-opt moves among near neighbours.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <span>
#include <vector>

#include "stipple/strips.hpp"

namespace dartfield::detail {

/// A part of a pen's path, whose two ends stay where they are. Stops are numbered by their first
/// order, and a step is a place in the present one.
class Leg {
public:
    /// Coordinates are from 0 to 1.
    explicit Leg(std::vector<Point2<double>> places)
        : places_(std::move(places)), stops_(places_.size()), neighbours_(places_.size()) {
        std::iota(stops_.begin(), stops_.end(), 0);
        steps_ = stops_;
        find_neighbours();
    }

    /// Makes moves until none helps, and returns the stops in their new order.
    [[nodiscard]] const std::vector<int>& shorten() {
        pending_.assign(stops_.rbegin(), stops_.rend());
        while (!pending_.empty()) {
            const int stop = pending_.back();
            pending_.pop_back();
            if (!improve(stop, 1)) improve(stop, -1);
        }
        return stops_;
    }

private:
    static constexpr int neighbour_count = 6;
    static constexpr int longest_run = 3;
    /// Above the rounding of a sum of lengths, so that moves cannot go round in circles.
    static constexpr double least_gain = 1e-12;

    struct Stop {
        Point2<double> place;
        int index;
    };
    struct Neighbour {
        double distance = HUGE_VAL;
        int stop = 0;
    };

    void find_neighbours() {
        std::vector<Stop> all;
        double travel = 0;
        for (const int stop : stops_) {
            all.push_back({places_[stop], stop});
            travel += distance(stop, std::max(stop - 1, 0));
        }
        const double stride = std::max(travel / static_cast<double>(all.size()), least_gain);
        Strips strips(std::move(all), 0, 1, stride);
        strips.sort([](std::size_t count, const auto& task) {
            for (std::size_t index = 0; index < count; ++index) task(index);
        });
        for (const int stop : stops_) {
            // Until enough are found, or the whole unit square has been searched.
            double range = 1.5 * stride;
            while (neighbours_[stop].back().distance == HUGE_VAL && range < 4) {
                neighbours_[stop] = {};
                strips.visit(places_[stop], range, [&](std::span<const Stop> run) {
                    for (const Stop& other : run) consider(stop, other.index, range);
                });
                range *= 2;
            }
        }
    }

    void consider(int stop, int other, double range) {
        Neighbour found{distance(stop, other), other};
        if (other == stop || found.distance > range) return;
        for (Neighbour& kept : neighbours_[stop]) {
            if (found.distance < kept.distance) std::swap(found, kept);
        }
    }

    /// Seeks a better partner for a stop than the one that follows it in a direction, 1 or -1.
    bool improve(int stop, int direction) {
        const int step = steps_[stop];
        if (!has(step + direction)) return false;
        const double old_length = length(step, step + direction);
        for (const Neighbour& neighbour : neighbours_[stop]) {
            const double gain = old_length - neighbour.distance;
            if (gain <= 0) break;
            const int other = steps_[neighbour.stop];
            if (try_uncrossing(step, other, direction, gain)) return true;
            if (try_moving_run(step, other, direction, gain)) return true;
        }
        return false;
    }

    /// 2-opt: the two are joined, and so are those that followed them.
    bool try_uncrossing(int step, int other, int direction, double gain) {
        if (!has(other + direction)) return false;
        gain += length(other, other + direction) - length(step + direction, other + direction);
        if (gain < least_gain) return false;
        const int ahead = direction > 0;
        reverse(std::min(step, other) + ahead, std::max(step, other) + ahead);
        return true;
    }

    /// Or-opt: a short run that ends at `step` is cut out, and put in beside `other`.
    bool try_moving_run(int step, int other, int direction, double gain) {
        for (int size = 1; size <= longest_run && has(step - size * direction); ++size) {
            const int tail = step - (size - 1) * direction;
            const int begin = std::min(step, tail);
            const auto is_in_run = [&](int at) { return at >= begin && at < begin + size; };
            const double cut_gain =
                gain + length(tail, tail - direction) - length(tail - direction, step + direction);
            for (const int beside : {other - 1, other + 1}) {
                if (!has(beside) || is_in_run(other) || is_in_run(beside)) continue;
                if (cut_gain + length(other, beside) - length(tail, beside) < least_gain) continue;
                const bool keeps_direction = (other < beside) == (step == begin);
                move_run(begin, begin + size, std::max(other, beside), keeps_direction);
                return true;
            }
        }
        return false;
    }

    void move_run(int begin, int end, int before, bool keeps_direction) {
        if (keeps_direction) reverse(begin, end);
        if (before > begin) {
            reverse(end, before);
            reverse(begin, before);
        } else {
            reverse(before, begin);
            reverse(before, end);
        }
    }

    /// The steps from `low` up to `high`. The stops at the two seams get another look.
    void reverse(int low, int high) {
        std::reverse(stops_.begin() + low, stops_.begin() + high);
        for (int step = low; step < high; ++step) steps_[stops_[step]] = step;
        for (const int step : {low - 1, low, high - 1, high}) pending_.push_back(stops_[step]);
    }

    [[nodiscard]] bool has(int step) const { return step >= 0 && step < std::ssize(stops_); }
    [[nodiscard]] double length(int from, int to) const {
        return distance(stops_[from], stops_[to]);
    }
    [[nodiscard]] double distance(int first, int second) const {
        const double x = places_[first][0] - places_[second][0];
        const double y = places_[first][1] - places_[second][1];
        return std::sqrt(x * x + y * y);
    }

    std::vector<Point2<double>> places_;
    std::vector<int> stops_;
    std::vector<int> steps_;
    std::vector<std::array<Neighbour, neighbour_count>> neighbours_;
    std::vector<int> pending_;
};

}  // namespace dartfield::detail
