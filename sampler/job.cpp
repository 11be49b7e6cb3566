#include "sampler/job.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "dartfield/error.hpp"
#include "sampler/estimate.hpp"
#include "sampler/exact_count.hpp"
#include "sampler/fill.hpp"
#include "sampler/text.hpp"

namespace dartfield::detail {
namespace {

void validate(const Options& options) {
    if (options.radius && options.count) {
        throw InvalidRequest("both a radius and a count are given: give one of them");
    }
    if (!options.radius && !options.count) {
        throw InvalidRequest("nothing sets the spacing: give a radius or a count");
    }
    if (options.radius && (!std::isfinite(*options.radius) || *options.radius <= 0)) {
        throw InvalidRequest("the radius is " + exact_text(*options.radius) +
                             ": give a finite number above 0");
    }
    if (options.count == 0) throw InvalidRequest("the count is 0: give 1 or more");
    if (options.device && *options.device < 0) {
        throw InvalidRequest("the device is " + std::to_string(*options.device) +
                             ": give 0 or more");
    }
    if (options.device && options.backend == Backend::cpu) {
        throw InvalidRequest("the cpu backend uses no CUDA device: name only one of them");
    }
    if (options.threads < 0) {
        throw InvalidRequest("the number of threads is " + std::to_string(options.threads) +
                             ": give 1 or more, or 0 for every core");
    }
}

}  // namespace

Job::Job(const Box2& box, const Options& options, Precision precision)
    : request_{box, options.boundary, precision, options.seed}, options_(options) {
    validate(box);
    validate(options);
    expected_count_ = options.radius
                          ? detail::expected_count(box, options.boundary, *options.radius)
                          : static_cast<double>(*options.count);
}

void Job::check_size(double bytes, const std::string& room) const {
    const double needed = expected_count_ * static_cast<double>(point_bytes(request_.precision));
    if (needed <= bytes) return;
    if (expected_count_ > 1e100) {
        throw InvalidRequest("a radius of " + exact_text(*options_.radius) +
                             " gives over 1e+100 points: ask for fewer");
    }
    const std::string cause =
        options_.radius ? "a radius of " + exact_text(*options_.radius) + " gives about " : "";
    throw InvalidRequest(cause + rough_text(expected_count_) + " points" +
                         (options_.radius ? ", which" : "") + " would take " + size_text(needed) +
                         ", more than " + room + ": ask for fewer");
}

Lattice Job::lattice() const {
    return make_lattice(
        request_, options_.radius ? *options_.radius : first_radius(request_, *options_.count));
}

std::uint64_t Job::likely_capacity() const {
    if (options_.count) return *options_.count;
    // The estimate is least sure of strips. Room that is never touched costs nothing.
    const Box2& box = request_.box;
    if (std::min(box.high[0] - box.low[0], box.high[1] - box.low[1]) < 30 * *options_.radius)
        return count_bound();
    const double generous = 1.001 * expected_count_ + 8 * count_deviation(expected_count_) + 16;
    return std::min(static_cast<std::uint64_t>(generous), count_bound());
}

std::uint64_t Job::count_bound() const {
    if (options_.count) return *options_.count;
    const double bound = densest_count(request_.box, *options_.radius);
    return static_cast<std::uint64_t>(std::min(bound * (1 + 1e-12), 0x1p63));
}

Outcome Job::run(Engine& engine, const Destination& destination) const {
    const auto checkpoint = [&](double share_done) {
        engine.throw_if_stopped();
        if (options_.progress) options_.progress(share_done);
    };
    checkpoint(0);
    if (options_.count) {
        return {*options_.count,
                fill_exact_count(engine, request_, *options_.count, destination, checkpoint)};
    }
    return {fill(engine, lattice(), destination, {.checkpoint = checkpoint}).count,
            *options_.radius};
}

}  // namespace dartfield::detail
