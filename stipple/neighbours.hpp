// The dots around one dot, laid out so that a vector of them is handled at a time.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

#include "stipple/kernel.hpp"

namespace dartfield::detail {

class Neighbours {
public:
    /// A `room_at` of this much is a radius or more, whatever the rounding to floats has done.
    static constexpr double enough_room = 1 + 1e-4;

    explicit Neighbours(double radius) : per_radius_(1 / radius) {}

    /// Those within `range` of the item, which is one of the strips' own.
    template <typename Strips, typename Item>
    void gather(const Strips& strips, const Item& centre, double range) {
        centre_ = centre.place;
        count_ = 0;
        strips.visit(centre_, range, [&](std::span<const Item> run) {
            const std::size_t needed = count_ + run.size() + lanes;
            if (xs_.size() < needed) {
                xs_.resize(needed);
                ys_.resize(needed);
            }
            std::size_t next = count_;
            for (const Item& item : run) {
                const auto [x, y] = offset_of(item.place);
                xs_[next] = x;
                ys_[next] = y;
                next += &item != &centre;
            }
            count_ = next;
        });
        for (; count_ % lanes != 0; ++count_) xs_[count_] = ys_[count_] = far;
    }

    /// Their sum on the centre, for a kernel of this width.
    [[nodiscard]] Point2<double> push(double width) const {
        const auto scale = static_cast<float>(1 / (width * per_radius_));
        Lanes sum_x{};
        Lanes sum_y{};
        for (std::size_t first = 0; first < count_; first += lanes) {
#pragma omp simd
            for (std::size_t lane = 0; lane < lanes; ++lane) {
                const float x = scale * xs_[first + lane];
                const float y = scale * ys_[first + lane];
                const float strength = kernel_slope(std::sqrt(x * x + y * y));
                sum_x[lane] += strength * x;
                sum_y[lane] += strength * y;
            }
        }
        return {total(sum_x), total(sum_y)};
    }

    /// The distance from a place to the nearest of them, in radii.
    [[nodiscard]] double room_at(Point2<double> place) const {
        const Point2<float> from = offset_of(place);
        float least = far * far;
#pragma omp simd reduction(min : least)
        for (std::size_t index = 0; index < count_; ++index) {
            const float x = xs_[index] - from[0];
            const float y = ys_[index] - from[1];
            const float square = x * x + y * y;
            least = square < least ? square : least;
        }
        return std::sqrt(least);
    }

private:
    /// Sums are taken lane by lane, so that they are the same on every processor.
    static constexpr std::size_t lanes = 4;
    using Lanes = std::array<float, lanes>;
    static constexpr float far = 1e15F;

    static double total(const Lanes& sums) { return (sums[0] + sums[1]) + (sums[2] + sums[3]); }

    [[nodiscard]] Point2<float> offset_of(Point2<double> place) const {
        return {static_cast<float>((place[0] - centre_[0]) * per_radius_),
                static_cast<float>((place[1] - centre_[1]) * per_radius_)};
    }

    double per_radius_;
    Point2<double> centre_{};
    std::size_t count_ = 0;
    /// From the centre, in radii.
    std::vector<float> xs_;
    std::vector<float> ys_;
};

}  // namespace dartfield::detail
