// Measures each set, and keeps the sums from which the averages follow.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <tuple>
#include <utility>

#include "analysis/checks.hpp"
#include "analysis/pattern/close_up.hpp"
#include "analysis/pattern/pairs.hpp"
#include "analysis/pattern/spectrum.hpp"
#include "dartfield/analyze.hpp"
#include "dartfield/error.hpp"

namespace dartfield {

using namespace analysis;

namespace {

constexpr std::size_t nearest_bins = 100;
/// In spacings. White noise has one point in 300,000 that is lonelier than the last bin.
constexpr double nearest_bin_width = 0.02;

/// The check's share of the progress.
constexpr double check_share = 0.25;

Bounds<2> bounds_of(const Box2& box) {
    return {box.low, box.high};
}

/// By roots, since the area itself may be out of range.
double spacing_of(const Box2& box, double count) {
    const auto [width, height] = bounds_of(box).size();
    return std::sqrt(width) * std::sqrt(height / count);
}

CheckOptions check_options(const AnalysisOptions& options, std::size_t count) {
    return {.radius = options.radius.value_or(
                spacing_of(options.box, std::max(1.0, static_cast<double>(count)))),
            .box = options.box,
            .periodic = options.periodic,
            .rim = options.rim,
            .threads = options.threads};
}

void validate(const AnalysisOptions& options) {
    const int size = options.spectrum_size;
    if (size < min_spectrum_size || size > max_spectrum_size || size % 2 != 0) {
        throw InvalidRequest(
            fmt::format("the spectrum's size is {}: give an even number from {} to {}", size,
                        min_spectrum_size, max_spectrum_size));
    }
    const double range = options.frequency_range;
    if (std::isnan(range) || range < min_frequency_range || range > max_frequency_range) {
        throw InvalidRequest(fmt::format("the frequency range is {}: give one from {} to {}", range,
                                         min_frequency_range, max_frequency_range));
    }
    // A window must hold a few points to have a spectrum.
    if (size < 8 * range) {
        throw InvalidRequest(fmt::format(
            "a spectrum of {} pixels is too coarse for a frequency range of {}: give {} or more",
            size, range, 2 * std::ceil(4 * range)));
    }
    dartfield::validate(options.box);
    // The checker judges the rest.
    std::ignore = check({}, check_options(options, 0));
}

/// Maps a stage's progress into the whole, and stops the work when that is asked for.
std::function<void(double)> stage(const AnalysisOptions& options, double from, double to) {
    return [&options, from, to](double share) {
        if (options.progress) options.progress(from + share * (to - from));
        if (options.stop.stop_requested()) throw Cancelled();
    };
}

/// What the first set fixes.
struct Scale {
    Scale(const AnalysisOptions& options, double spacing)
        : origin(options.box.low),
          unit(spacing),
          frame{into_frame(options.box.high), options.periodic} {
        constexpr double least_side = 0.1;
        if (std::ranges::min(frame.sides) < least_side) {
            throw InvalidRequest(
                "the box is so thin that its points form a line: give points that fill an area");
        }
        windows = lay_windows(frame, options.spectrum_size, options.frequency_range);
    }

    [[nodiscard]] Vec<2> into_frame(const Vec<2>& place) const {
        return (place - origin) * (1 / unit);
    }
    [[nodiscard]] Vec<2> out_of_frame(const Vec<2>& place) const { return place * unit + origin; }

    Vec<2> origin;
    double unit;
    Frame frame;
    Windows windows;
};

/// Those that count, in the frame.
std::vector<Vec<2>> framed(std::span<const Point2<double>> points, const Box2& box,
                           const Scale& scale) {
    const Bounds<2> bounds = bounds_of(box);
    std::vector<Vec<2>> inside;
    inside.reserve(points.size());
    for (const Vec<2>& point : points) {
        if (scale.frame.periodic) {
            inside.push_back(scale.into_frame(bounds.wrapped(point)));
        } else if (bounds.owns(point)) {
            inside.push_back(scale.into_frame(point));
        }
    }
    return inside;
}

CloseUp around_gap(std::span<const Vec<2>> points, const CheckReport& report, const Scale& scale) {
    CloseUp view = close_up(points, scale.frame, scale.into_frame(report.gap_place),
                            report.largest_gap / scale.unit);
    view.box = {scale.out_of_frame(view.box.low), scale.out_of_frame(view.box.high)};
    for (Vec<2>& point : view.points) point = scale.out_of_frame(point);
    return view;
}

/// Of one set, or of several.
struct Sums {
    std::uint64_t sets = 0;
    std::uint64_t count = 0;
    std::uint64_t outside = 0;
    /// The points that the curves are of.
    double measured = 0;
    double min_distance = infinity;
    double distances = 0;
    double relative_radii = 0;
    double packings = 0;
    Histogram nearest{};
    PowerSums power{};
    PairCounts pairs{};

    void add_distances(std::span<const double> to_nearest, double bin_width) {
        nearest.bins.resize(nearest_bins);
        for (const double distance : to_nearest) {
            const double bin = std::min(distance / bin_width, double{nearest_bins - 1});
            ++nearest.bins[static_cast<std::size_t>(bin)];
            distances += distance;
        }
    }

    void add(const Sums& other) {
        power.add(other.power);
        pairs.add(other.pairs);
        nearest.add(other.nearest);
        sets += other.sets;
        count += other.count;
        outside += other.outside;
        measured += other.measured;
        min_distance = std::min(min_distance, other.min_distance);
        distances += other.distances;
        relative_radii += other.relative_radii;
        packings += other.packings;
    }
};

}  // namespace

struct Analyzer::State {
    AnalysisOptions options;
    std::optional<Scale> scale = std::nullopt;
    Sums sums{};
    /// Has the largest gap so far, and nothing else.
    Analysis gap{};
};

Analyzer::Analyzer(AnalysisOptions options)
    : state_(std::make_unique<State>(State{std::move(options)})) {
    validate(state_->options);
}
Analyzer::Analyzer(Analyzer&&) noexcept = default;
Analyzer& Analyzer::operator=(Analyzer&&) noexcept = default;
Analyzer::~Analyzer() = default;

void Analyzer::add(std::span<const Point2<double>> points) {
    const AnalysisOptions& options = state_->options;
    CheckOptions checking = check_options(options, points.size());
    checking.progress = stage(options, 0, check_share);
    checking.progress(0);
    std::vector<double> to_nearest;
    const CheckReport report = check_in(options.box, points, checking, &to_nearest);
    if (to_nearest.size() < 2) {
        throw InvalidRequest(
            fmt::format("the box holds {} of the {} points: give one that holds two or more",
                        to_nearest.size(), points.size()));
    }

    const auto measured = static_cast<double>(to_nearest.size());
    const double spacing = spacing_of(options.box, measured);
    const Scale scale = state_->scale ? *state_->scale : Scale(options, spacing);
    const double lattice_distance = spacing * std::sqrt(2 / std::numbers::sqrt3);
    const double diameter = options.radius.value_or(report.min_distance);
    Sums sums{.sets = 1,
              .count = report.count,
              .outside = report.outside,
              .measured = measured,
              .min_distance = report.min_distance,
              .relative_radii = report.min_distance / lattice_distance,
              .packings = report.packing * std::pow(diameter / checking.radius, 2)};
    sums.add_distances(std::exchange(to_nearest, {}), nearest_bin_width * scale.unit);

    const std::vector<Vec<2>> inside = framed(points, options.box, scale);
    const Cells cells(inside, scale.frame, most_paired_in_cell);
    Team team(options.threads, stage(options, check_share, 1), 2);
    sums.power = sum_power(cells, scale.frame, scale.windows, team);
    sums.pairs = count_pairs(cells, scale.frame, team);
    if (options.progress) options.progress(1);

    if (Analysis& gap = state_->gap; !state_->scale || report.largest_gap > gap.largest_gap) {
        gap.around_gap = around_gap(inside, report, scale);
        gap.largest_gap = report.largest_gap;
        gap.gap_place = report.gap_place;
        gap.gap_set = state_->sums.sets;
    }
    state_->sums.add(sums);
    state_->scale = scale;
}

Analysis Analyzer::result() const {
    if (!state_->scale) throw InvalidRequest("there are no points to analyze: add a set first");
    const Scale& scale = *state_->scale;
    const Sums& sums = state_->sums;
    const auto sets = static_cast<double>(sums.sets);

    Analysis result = state_->gap;
    result.box = state_->options.box;
    result.periodic = state_->options.periodic;
    result.sets = sums.sets;
    result.count = sums.count;
    result.outside = sums.outside;
    result.spacing = spacing_of(result.box, sums.measured / sets);
    result.min_distance = sums.min_distance;
    result.mean_distance = sums.distances / sums.measured;
    result.relative_radius = sums.relative_radii / sets;
    result.packing = sums.packings / sets;
    describe_spectrum(sums.power, scale.windows, scale.unit, result);
    result.pair_correlation = pair_correlation(sums.pairs, scale.frame, scale.unit);
    result.nearest_distances = sums.nearest.curve(
        nearest_bin_width * scale.unit, [&](std::size_t /*bin*/) { return sums.measured; });
    return result;
}

}  // namespace dartfield
