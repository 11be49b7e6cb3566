#include "analysis/pattern/power.hpp"

#include <algorithm>
#include <complex>

#include "analysis/pattern/fourier.hpp"

namespace dartfield::analysis {
namespace {

/// Transforms two windows at once, as the real and the imaginary part. Their cross terms have
/// opposite signs at opposite harmonics, and so drop out of the mean of the two.
class PowerSummer {
public:
    PowerSummer(const Cells& cells, const Frame& frame, const Windows& windows)
        : cells_(&cells),
          x_(windows[0]),
          y_(windows[1]),
          points_per_window_(static_cast<double>(cells.point_count()) / frame.area() * x_.length *
                             y_.length),
          fourier_({x_.harmonics, y_.harmonics}) {}

    void add_pair(std::size_t first) {
        const bool has_second = first + 1 < x_.count * y_.count;
        spread(first, false);
        if (has_second) spread(first + 1, true);
        const auto waves = fourier_.take();
        remove_mean(waves, {1, has_second ? 1.0F : 0.0F});
        sums_.power.resize(waves.size());
        for (std::size_t index = 0; index < waves.size(); ++index) {
            sums_.power[index] += std::norm(waves[index]);
        }
    }

    [[nodiscard]] PowerSums sums() && { return std::move(sums_); }

private:
    void spread(std::size_t window, bool is_imaginary) {
        const std::size_t window_row = window / x_.count;
        const Vec<2> low{static_cast<double>(window % x_.count) * x_.stride,
                         static_cast<double>(window_row) * y_.stride};
        const Cells::Index first = cells_->index_of(low);
        Cells::Index last = cells_->index_of(low + Vec<2>{x_.length, y_.length});
        // A whole turn takes each cell once, whichever way its end is rounded.
        if (!x_.is_tapered) last[0] = cells_->shape()[0] - 1;
        if (!y_.is_tapered) last[1] = cells_->shape()[1] - 1;

        double mass = 0;
        for (auto row = first[1]; row <= last[1]; ++row) {
            for (auto column = first[0]; column <= last[0]; ++column) {
                const auto [points, shift] = cells_->at({column, row});
                for (const Vec<2>& point : points)
                    mass += spread(point + shift - low, is_imaginary);
            }
        }
        sums_.mass += mass;
        sums_.squared_masses += mass * mass;
    }

    /// Returns the squared weight.
    double spread(const Vec<2>& offset, bool is_imaginary) {
        const Vec<2> place{offset[0] / x_.length, offset[1] / y_.length};
        if (std::ranges::min(place) < 0 || std::ranges::max(place) > 1) return 0;
        const float weight = x_.weight(place[0]) * y_.weight(place[1]);
        fourier_.add(place, weight, is_imaginary);
        return double{weight} * weight;
    }

    /// An even spread of the points shows only at the harmonics next to the centre.
    void remove_mean(std::span<std::complex<float>> waves, std::complex<float> parts) const {
        const auto centre = std::ssize(waves) / 2;
        for (int x = -1; x <= 1; ++x) {
            for (int y = -1; y <= 1; ++y) {
                const double mean = points_per_window_ * x_.coefficient(x) * y_.coefficient(y);
                waves[centre + x * (2 * y_.harmonics + 1) + y] -= parts * static_cast<float>(mean);
            }
        }
        waves[centre] = 0;
    }

    const Cells* cells_;
    WindowRow x_;
    WindowRow y_;
    double points_per_window_;
    FourierSums fourier_;
    PowerSums sums_;
};

}  // namespace

PowerSums sum_power(const Cells& cells, const Frame& frame, const Windows& windows, Team& team) {
    const std::size_t pairs = (windows[0].count * windows[1].count + 1) / 2;
    // Each batch has a grid and sums of its own, so they are few, yet short enough to stop between.
    const std::size_t pairs_per_batch = std::clamp<std::size_t>((pairs + 15) / 16, 2, 32);
    return team.sum(pairs, pairs_per_batch, [&](std::size_t begin, std::size_t end) {
        PowerSummer summer(cells, frame, windows);
        for (std::size_t pair = begin; pair < end; ++pair) summer.add_pair(2 * pair);
        return std::move(summer).sums();
    });
}

}  // namespace dartfield::analysis
