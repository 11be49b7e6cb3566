#include "dartfield/check.hpp"

#include <fmt/core.h>
#include <omp.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <exception>
#include <numbers>
#include <vector>

#include "analysis/gap_search.hpp"
#include "analysis/geometry.hpp"
#include "analysis/neighbourhood.hpp"
#include "analysis/point_tree.hpp"
#include "dartfield/error.hpp"
#include "sampler/threads.hpp"

namespace dartfield {
namespace analysis {
namespace {

/// In radii. Past this, the square of a distance could overflow.
constexpr double farthest_coordinate = 1e150;

/// Batches are fixed and start from the same gap, so no result depends on the number of threads.
constexpr std::size_t batch_leaves = 512;

struct Findings {
    std::uint64_t too_close = 0;
    double min_distance = infinity;
    Gap gap;
};

bool is_in_range(const Point2<double>& point, double radius) {
    return std::abs(point[0]) / farthest_coordinate <= radius &&
           std::abs(point[1]) / farthest_coordinate <= radius;
}

void validate(const CheckOptions& options) {
    dartfield::validate(options.box);
    if (!std::isnormal(options.radius) || options.radius < 0) {
        throw InvalidRequest(
            fmt::format("the radius is {}: give a finite number above 0", options.radius));
    }
    if (!is_in_range(options.box.low, options.radius) ||
        !is_in_range(options.box.high, options.radius)) {
        throw InvalidRequest(
            fmt::format("the box reaches over {} radii of {}: give a larger radius",
                        farthest_coordinate, options.radius));
    }
    if (!std::isfinite(options.rim) || options.rim < 0 || (options.periodic && options.rim > 0)) {
        throw InvalidRequest(
            fmt::format("the rim is {}: give a finite width of 0 or more, and 0 on a periodic box",
                        options.rim));
    }
    if (options.threads < 0) {
        throw InvalidRequest(fmt::format(
            "the thread count is {}: give a positive one, or 0 for all cores", options.threads));
    }
}

bool contains(const Box2& box, const Point2<double>& point) {
    return box.low[0] <= point[0] && point[0] < box.high[0] && box.low[1] <= point[1] &&
           point[1] < box.high[1];
}

Point2<double> wrapped(Point2<double> point, const Box2& box) {
    for (int axis = 0; axis < 2; ++axis) {
        if (box.low[axis] <= point[axis] && point[axis] < box.high[axis]) continue;
        const double period = box.high[axis] - box.low[axis];
        const double rest = std::fmod(point[axis] - box.low[axis], period);
        point[axis] = rest + (rest < 0 ? box.high[axis] : box.low[axis]);
    }
    return point;
}

Vec scaled(const Point2<double>& point, double scale) {
    return {point[0] * scale, point[1] * scale};
}

Domain scaled_domain(const CheckOptions& options, double scale) {
    const Bounds box{scaled(options.box.low, scale), scaled(options.box.high, scale)};
    const Bounds inner = box.grown(-options.rim * scale);
    // Of a box that is all rim, the middle is left.
    const Vec middle = (box.low + box.high) * 0.5;
    return {{min(inner.low, middle), max(inner.high, middle)}, options.periodic};
}

/// The largest gap beside a few points from all over the set. Few others will exceed it.
Gap first_guess(const PointTree& tree) {
    const auto points = tree.points();
    const auto stride = static_cast<std::size_t>(std::sqrt(points.size())) * 4;
    GapSearch search(tree, {});
    for (std::size_t index = 0; index < points.size(); index += stride) {
        search.examine(points[index]);
    }
    return search.largest();
}

Findings survey_batch(const PointTree& tree, std::size_t batch, double radius, const Gap& guess) {
    Findings findings;
    Neighbourhood neighbourhood(tree);
    GapSearch search(tree, guess);
    const std::size_t end = std::min((batch + 1) * batch_leaves, tree.leaf_count());
    for (std::size_t leaf = batch * batch_leaves; leaf < end; ++leaf) {
        neighbourhood.gather(leaf, search.size_to_beat());
        for (const Vec& point : tree.leaf_points(leaf)) {
            neighbourhood.focus(point);
            const double distance = std::sqrt(neighbourhood.nearest_squared());
            findings.too_close += distance < radius;
            findings.min_distance = std::min(findings.min_distance, distance);
            if (!neighbourhood.is_enclosed()) search.examine(point, neighbourhood.neighbours());
        }
    }
    findings.gap = search.largest();
    return findings;
}

Findings survey(const PointTree& tree, double radius, int threads,
                const std::function<void(double)>& progress) {
    const Gap guess = first_guess(tree);
    std::vector<Findings> batches((tree.leaf_count() + batch_leaves - 1) / batch_leaves);
    std::atomic_flag failed;
    std::exception_ptr failure;  // An exception may not leave a parallel region.
#pragma omp parallel for schedule(dynamic) num_threads(threads)
    for (std::size_t batch = 0; batch < batches.size(); ++batch) {
        if (failed.test()) continue;
        try {
            batches[batch] = survey_batch(tree, batch, radius, guess);
            if (progress && omp_get_thread_num() == 0) {
                progress(static_cast<double>(batch + 1) / static_cast<double>(batches.size()));
            }
        } catch (...) {
            if (!failed.test_and_set()) failure = std::current_exception();
        }
    }
    if (failure) std::rethrow_exception(failure);

    Findings total{.gap = guess};
    for (const Findings& findings : batches) {
        total.too_close += findings.too_close;
        total.min_distance = std::min(total.min_distance, findings.min_distance);
        if (findings.gap.size > total.gap.size) total.gap = findings.gap;
    }
    return total;
}

int team_size(std::size_t points, int threads) {
    const std::size_t useful = 1 + points / (batch_leaves * PointTree::leaf_capacity);
    const int allowed = detail::thread_count(threads);
    return static_cast<int>(std::min<std::size_t>(useful, allowed));
}

}  // namespace
}  // namespace analysis

CheckReport check(std::span<const Point2<double>> points, const CheckOptions& options) {
    using namespace analysis;
    validate(options);
    const Box2& box = options.box;
    CheckReport report{.count = points.size(), .gap_place = box.low};
    if (points.empty()) return report;

    // A power of two rounds nothing, and keeps squares in range whatever the units are.
    const double scale = std::ldexp(1.0, -std::ilogb(options.radius));
    std::vector<Vec> copy;
    copy.reserve(points.size());
    for (const Point2<double>& point : points) {
        if (!is_in_range(point, options.radius)) {
            throw InvalidRequest(fmt::format(
                "the point at index {} is ({}, {}): give finite coordinates within {} radii of 0",
                copy.size(), point[0], point[1], farthest_coordinate));
        }
        report.outside += !contains(box, point);
        copy.push_back(scaled(options.periodic ? wrapped(point, box) : point, scale));
    }

    const int threads = team_size(points.size(), options.threads);
    const PointTree tree(std::move(copy), scaled_domain(options, scale), threads);
    const Findings findings = survey(tree, options.radius * scale, threads, options.progress);
    report.too_close = findings.too_close;
    report.min_distance = findings.min_distance / scale;
    report.largest_gap = findings.gap.size / scale;
    report.gap_place = {findings.gap.place.x / scale, findings.gap.place.y / scale};
    if (options.periodic) report.gap_place = wrapped(report.gap_place, box);

    const auto inside = static_cast<double>(report.count - (options.periodic ? 0 : report.outside));
    report.packing = inside * std::numbers::pi / 4 * (options.radius / (box.high[0] - box.low[0])) *
                     (options.radius / (box.high[1] - box.low[1]));
    return report;
}

}  // namespace dartfield
