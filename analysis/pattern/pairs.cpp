#include "analysis/pattern/pairs.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <utility>
#include <vector>

namespace dartfield::analysis {
namespace {

constexpr int bin_count = 160;

/// Farther than half a side, a pair could meet both ways around a torus.
double bin_width(const Frame& frame) {
    return std::min(Cells::least_side, std::ranges::min(frame.sides) / 2) / bin_count;
}

/// The chance that two random points of the frame are within this distance. Between walls it is
/// less than the disk's share of the area, by the part of the disk that they cut off on average.
double chance_within(double distance, const Frame& frame) {
    const auto [width, height] = frame.sides;
    const double cut_off =
        frame.periodic ? 0 : distance * (4 * (width + height) / 3 - distance / 2) / frame.area();
    return distance * distance * (std::numbers::pi - cut_off) / frame.area();
}

class PairCounter {
public:
    explicit PairCounter(const Frame& frame) : reach_(bin_count * bin_width(frame)) {}

    void add_within(std::span<const Vec<2>> cell) {
        const auto sample = sample_of(cell);
        if (sample.size() < 2) return;
        const double weight = static_cast<double>(cell.size() * (cell.size() - 1)) /
                              static_cast<double>(sample.size() * (sample.size() - 1));
        for (std::size_t index = 1; index < sample.size(); ++index) {
            sift(sample[index], sample.first(index));
        }
        bin_sifted(weight);
    }

    void add_between(std::span<const Vec<2>> cell, const Cells::Contents& other) {
        if (cell.empty() || other.points.empty()) return;
        const auto sample = sample_of(cell);
        const auto other_sample = sample_of(other.points);
        const double weight = static_cast<double>(cell.size() * other.points.size()) /
                              static_cast<double>(sample.size() * other_sample.size());
        for (const Vec<2>& point : sample) sift(point - other.shift, other_sample);
        bin_sifted(weight);
    }

    [[nodiscard]] Histogram histogram() const { return {{bins_.begin(), bins_.end()}}; }

private:
    static std::span<const Vec<2>> sample_of(std::span<const Vec<2>> cell) {
        return cell.first(std::min(cell.size(), most_paired_in_cell));
    }

    /// Two thirds are too far, so they are sifted out first, without a branch.
    void sift(Vec<2> centre, std::span<const Vec<2>> others) {
        const double most = reach_ * reach_;
        std::size_t count = sifted_;
        for (const Vec<2>& other : others) {
            const double square = squared(other - centre);
            squares_[count] = square;
            count += square < most;
        }
        sifted_ = count;
    }

    void bin_sifted(double weight) {
        const double bins_per_unit = bin_count / reach_;
        for (const double square : std::span(squares_).first(std::exchange(sifted_, 0))) {
            const auto bin = static_cast<int>(std::sqrt(square) * bins_per_unit);
            bins_[std::min(bin, bin_count - 1)] += weight;
        }
    }

    double reach_;
    std::vector<double> squares_ = std::vector<double>(most_paired_in_cell * most_paired_in_cell);
    std::size_t sifted_ = 0;
    std::array<double, bin_count> bins_{};
};

}  // namespace

PairCounts count_pairs(const Cells& cells, const Frame& frame, Team& team) {
    constexpr std::size_t cells_per_batch = 512;
    // Half of the neighbours, so that each pair of cells comes up once.
    constexpr std::array<Cells::Index, 4> steps{{{1, 0}, {-1, 1}, {0, 1}, {1, 1}}};
    const auto columns = cells.shape()[0];
    const auto count_batch = [&](std::ptrdiff_t begin, std::ptrdiff_t end) {
        PairCounter counter(frame);
        for (auto cell = begin; cell < end; ++cell) {
            const Cells::Index index{cell % columns, cell / columns};
            const auto points = cells.at(index).points;
            counter.add_within(points);
            for (const auto& [right, up] : steps) {
                counter.add_between(points, cells.at({index[0] + right, index[1] + up}));
            }
        }
        return counter.histogram();
    };
    const auto count = static_cast<double>(cells.point_count());
    return {team.sum(columns * cells.shape()[1], cells_per_batch, count_batch),
            count * (count - 1) / 2};
}

Curve pair_correlation(const PairCounts& counts, const Frame& frame, double unit) {
    const double width = bin_width(frame);
    return counts.near.curve(width * unit, [&](std::size_t bin) {
        const double inner = static_cast<double>(bin) * width;
        return counts.all * (chance_within(inner + width, frame) - chance_within(inner, frame));
    });
}

}  // namespace dartfield::analysis
