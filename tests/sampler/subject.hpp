// The backend that a test program is about, and helpers that the sampler's tests share.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <memory>
#include <random>
#include <vector>

#include "dartfield/check.hpp"
#include "dartfield/dartfield.hpp"
#include "sampler/engine.hpp"
#include "tests/catch.hpp"

namespace dartfield::test {

/// Ends the program as skipped if the backend cannot run here.
Backend subject_backend();

/// One that has the backend.
Sampler subject_sampler();

/// Each way in which the backend can run here: for the CPU, one engine for each instruction set.
std::vector<std::unique_ptr<detail::Engine>> subject_engines();

inline Backend skip_unless_available(const BackendStatus& status) {
    if (!status.available) skip_program(status.detail.c_str());
    return status.backend;
}

inline constexpr std::array all_boundaries{Boundary::hard, Boundary::periodic, Boundary::open};

inline Options on_subject(Options options) {
    options.backend = subject_backend();
    return options;
}

/// The same request, for the backend that the others are compared with.
inline Options on_cpu(Options options) {
    options.backend = Backend::cpu;
    options.device.reset();
    return options;
}

template <typename First, typename Second>
bool same_bytes(const First& first, const Second& second) {
    return std::ranges::equal(std::as_bytes(std::span(first)), std::as_bytes(std::span(second)));
}

template <Coordinate Real>
CheckReport judge(const Points<Real>& points, const Box2& box, Boundary boundary) {
    std::vector<Point2<double>> widened;
    widened.reserve(points.size());
    for (const auto [x, y] : points) widened.push_back({x, y});
    const double radius = points.summary().radius;
    return check(widened, {.radius = radius,
                           .box = box,
                           .periodic = boundary == Boundary::periodic,
                           .rim = boundary == Boundary::open ? 1.001 * radius : 0});
}

/// The widest gap that "maximal" allows.
template <Coordinate Real>
double allowed_gap(const Box2& box, double radius) {
    if (std::same_as<Real, double>) return 1.001 * radius;
    const auto magnitude =
        static_cast<float>(std::max({std::abs(box.low[0]), std::abs(box.low[1]),
                                     std::abs(box.high[0]), std::abs(box.high[1])}));
    return 1.001 * radius + 3.0 * (std::nextafter(magnitude, INFINITY) - magnitude);
}

/// Samples on the subject, and requires the points to be in the box, spaced and, unless a count
/// was asked for, maximal.
template <Coordinate Real = double>
Points<Real> sample_and_judge(Sampler& sampler, const Box2& box, const Options& options) {
    Points<Real> points = sampler.sample<Real>(box, on_subject(options));
    const CheckReport report = judge(points, box, options.boundary);
    REQUIRE(points.summary().backend == subject_backend());
    REQUIRE(report.outside == 0);
    REQUIRE(report.too_close == 0);
    if (options.radius) REQUIRE(report.largest_gap <= allowed_gap<Real>(box, *options.radius));
    return points;
}

/// The standard distributions differ between libraries; these tests must not.
class Random {
public:
    explicit Random(std::uint64_t seed) : bits_(seed) {}

    std::uint64_t bits() { return bits_(); }
    int below(int end) { return static_cast<int>(bits_() % static_cast<std::uint64_t>(end)); }
    double between(double low, double high) {
        return low + (high - low) * static_cast<double>(bits_() >> 11) * 0x1p-53;
    }
    /// Every order of magnitude is as likely.
    double scale_between(double low, double high) {
        return std::exp(between(std::log(low), std::log(high)));
    }

private:
    std::mt19937_64 bits_;
};

}  // namespace dartfield::test
