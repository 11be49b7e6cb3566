// Describes anyone's points in the plane: their spectrum, their pair correlation and their spacing,
// averaged over any number of sets. Link `dartfield::analysis`. docs/analysis.md defines each.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>
#include <vector>

#include "dartfield/request.hpp"

namespace dartfield {

inline constexpr int min_spectrum_size = 16;
inline constexpr int max_spectrum_size = 2048;
inline constexpr double min_frequency_range = 0.25;
inline constexpr double max_frequency_range = 16;

struct AnalysisOptions {
    /// What the points fill. Those outside it are left out of the spectrum and the curves.
    Box2 box{};
    /// The box tiles the plane, and points outside it are wrapped into it.
    bool periodic = false;
    /// The diameter of the disks whose packing is measured. The default is a set's least distance.
    std::optional<double> radius = std::nullopt;
    /// As in `CheckOptions`: gaps are not sought within this distance of a wall.
    double rim = 0;
    /// The most pixels on a side of the spectrum; even. A small set resolves fewer.
    int spectrum_size = 512;
    /// How far the spectrum reaches from its centre, in cycles per `Analysis::spacing`. Blue noise
    /// peaks near 1. The spectrum's time grows with the square of this.
    double frequency_range = 4;
    /// The most CPU threads to use; 0 means one for each core. The result does not depend on it.
    int threads = 0;
    /// Called now and then on the calling thread with the share of one set that is done, from 0 to
    /// 1. An exception that it throws ends the call and reaches the caller.
    std::function<void(double)> progress = nullptr;
    /// Ends the call with `Cancelled` once a stop is requested.
    std::stop_token stop = std::stop_token();
};

/// `x` rises in equal steps, and both are finite and equally long.
struct Curve {
    std::vector<double> x;
    std::vector<double> y;
};

/// A square picture of the power at each frequency. White noise has 1 everywhere.
struct Spectrum {
    /// Pixels on a side; even.
    int size = 0;
    /// From one pixel to the next, in cycles per unit of the box.
    double step = 0;
    /// `power[row * size + column]` is at the frequency `(column - size / 2, row - size / 2)` times
    /// `step`, so the lowest y comes first. The centre, which only counts the points, is 0. Along
    /// the short side of a box that resolves less, pixels repeat the nearest frequency that it
    /// does.
    std::vector<float> power;
};

/// A square of the plane, usually 24 spacings wide, and the points of one set that lie in it.
struct CloseUp {
    Box2 box{};
    /// At most 10,000. On a periodic box they may be copies.
    std::vector<Point2<double>> points;
};

/// Distances are in the units of the box, and frequencies in cycles per unit.
struct Analysis {
    Box2 box{};
    bool periodic = false;
    std::uint64_t sets = 0;
    /// Of all the sets together: their points, and those of them that lie outside the box.
    std::uint64_t count = 0;
    std::uint64_t outside = 0;
    /// The side of the square that a point has to itself, on average.
    double spacing = 0;

    /// The least in any set.
    double min_distance = 0;
    /// The mean distance from a point to its nearest neighbour.
    double mean_distance = 0;
    /// The least distance over that of a hexagonal lattice of equal density; the mean of the sets.
    double relative_radius = 0;
    /// As in `CheckReport`; the mean of the sets.
    double packing = 0;
    /// As in `CheckReport`; the largest in any set, and which set that is, counted from 0.
    double largest_gap = 0;
    Point2<double> gap_place{};
    std::uint64_t gap_set = 0;
    CloseUp around_gap;

    Spectrum spectrum;
    /// The mean power on each ring of frequencies.
    Curve radial_mean;
    /// The variance of the power on each ring over its squared mean, in decibels. A ring that has
    /// no power is given `anisotropy_floor`.
    Curve anisotropy;
    /// What chance alone gives a pattern that favours no direction. More sets or points lower it.
    double anisotropy_floor = 0;
    /// The pairs at each distance, over those that white noise would have.
    Curve pair_correlation;
    /// The share of the points whose nearest neighbour is at each distance. The last bin also holds
    /// all that are farther.
    Curve nearest_distances;
};

/// Averages sets of points that share a box. The first set fixes the steps of the spectrum and the
/// curves. One analyzer serves one thread at a time.
class Analyzer {
public:
    /// Throws `InvalidRequest` for a bad option.
    explicit Analyzer(AnalysisOptions options);
    Analyzer(Analyzer&& other) noexcept;
    Analyzer& operator=(Analyzer&& other) noexcept;
    Analyzer(const Analyzer&) = delete;
    Analyzer& operator=(const Analyzer&) = delete;
    ~Analyzer();

    /// Measures one set, in O(n log n) time, and keeps no view of it.
    ///
    /// Throws `Cancelled`, what `check` does, and `InvalidRequest` if the box holds fewer than two
    /// points or is so thin that they form a line. The set is then not added.
    void add(std::span<const Point2<double>> points);

    /// Of the sets so far. Throws `InvalidRequest` if there is none.
    [[nodiscard]] Analysis result() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// Measures one set.
[[nodiscard]] inline Analysis analyze(std::span<const Point2<double>> points,
                                      const AnalysisOptions& options) {
    Analyzer analyzer(options);
    analyzer.add(points);
    return analyzer.result();
}

}  // namespace dartfield
