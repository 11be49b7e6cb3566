#include "sampler/job.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "dartfield/error.hpp"
#include "sampler/estimate.hpp"
#include "sampler/exact_count.hpp"
#include "sampler/fill.hpp"
#include "sampler/host_memory.hpp"
#include "sampler/text.hpp"
#include "sampler/validate.hpp"

namespace dartfield::detail {
namespace {

/// For the jobs that hold all their points at once. Their lists are numbered in 32 bits.
constexpr double max_working_points = 3e8;

}  // namespace

Job::Job(const Box2& box, const Options& options, Precision precision)
    : request_{box, options.boundary, precision, options.seed}, options_(options) {
    dartfield::validate(box);
    refuse_options(options, "a box in the plane", {Option::fixed_3d});
    validate(options);
}

LatticeRequest Job::request(std::size_t class_index) const {
    LatticeRequest own = request_;
    if (class_index > 0) own.seed = mix(mix(own.seed) + class_index * golden_step);
    return own;
}

Goal Job::goal(std::size_t class_index) const {
    if (!options_.classes.empty())
        return {options_.classes[class_index].radius, options_.classes[class_index].count};
    return {options_.count ? 0 : options_.radius.value_or(1), options_.count};
}

double Job::class_distance(std::size_t first, std::size_t second) const {
    const std::vector<Class>& classes = options_.classes;
    if (options_.class_distances.empty())
        return 0.5 * classes[first].radius + 0.5 * classes[second].radius;
    return options_.class_distances[first * classes.size() + second];
}

double Job::least_class_distance() const {
    if (!options_.class_distances.empty()) return std::ranges::min(options_.class_distances);
    return std::ranges::min(options_.classes, {}, &Class::radius).radius;
}

double Job::polygon_share(double area) const {
    if (options_.polygon.empty()) return 1;
    const Box2& box = request_.box;
    // The lobes of a ring that crosses itself may cancel.
    return std::clamp(std::abs(area) / (box.high[0] - box.low[0]) / (box.high[1] - box.low[1]),
                      0x1p-60, 1.0);
}

void Job::check_size(double points, double bytes, const std::string& room) const {
    const double needed = points * static_cast<double>(point_bytes(request_.precision));
    if (needed <= bytes) return;
    const std::string cause =
        options_.radius ? "a radius of " + exact_text(*options_.radius) : "the request";
    if (points > 1e100) throw InvalidRequest(cause + " gives over 1e+100 points: ask for fewer");
    throw InvalidRequest((options_.count ? "" : cause + " gives about ") + rough_text(points) +
                         " points" + (options_.count ? "" : ", which") + " would take " +
                         size_text(needed) + ", more than " + room + ": ask for fewer");
}

void Job::check_working_size(double points, bool on_device) const {
    // Asking the system would take longer than a small job does.
    if (points < 1e6) return;
    const bool has_map = options_.density || options_.spacing;
    const double working_bytes_per_point = has_map ? 230 : 90;
    std::string need = options_.progressive ? "a progressive order" : "a request with classes";
    if (has_map) need = "a request with a map";
    need += " must hold all of about " + rough_text(points) + " points at once";
    if (points > max_working_points) {
        throw InvalidRequest(need + ", and can hold " + rough_text(max_working_points) +
                             ": ask for fewer");
    }
    // A device that is full says so by itself, and the CPU may then take over.
    const double memory = on_device ? HUGE_VAL : usable_memory();
    if (points * working_bytes_per_point > memory) {
        throw InvalidRequest(need + ", which would take " +
                             size_text(points * working_bytes_per_point) + ", more than the " +
                             size_text(memory) + " of memory here: ask for fewer");
    }
}

bool Job::is_plain() const {
    return options_.classes.empty() && options_.polygon.empty() && !options_.mask &&
           !options_.density && !options_.spacing && options_.fixed.empty() &&
           !options_.progressive;
}

double Job::expected_count() const {
    if (options_.count) return static_cast<double>(*options_.count);
    return detail::expected_count(request_.box, request_.boundary, *options_.radius);
}

Lattice Job::lattice() const {
    return make_lattice(
        request_, options_.radius ? *options_.radius : first_radius(request_, *options_.count));
}

std::uint64_t Job::likely_capacity() const {
    if (options_.count) return *options_.count;
    const Box2& box = request_.box;
    const double bound = densest_count(box, *options_.radius) + 1;
    // The estimate is least sure of strips. Room that is never touched costs nothing.
    const bool is_strip =
        std::min(box.high[0] - box.low[0], box.high[1] - box.low[1]) < 30 * *options_.radius;
    const double generous = 1.001 * expected_count() + 8 * count_deviation(expected_count()) + 16;
    return static_cast<std::uint64_t>(is_strip ? bound : std::min(generous, bound));
}

Outcome Job::run(Engine& engine, const Room& room) const {
    const auto report = [this](double share_done) { checkpoint(share_done); };
    double radius = options_.radius.value_or(0);
    const std::uint64_t count = write_with_room(
        likely_capacity(), [&](std::uint64_t points) { return room.provide(points).points; },
        [&](const Destination& destination) {
            if (!options_.count)
                return fill(engine, lattice(), destination, {.checkpoint = report}).count;
            radius = fill_exact_count(engine, request_, *options_.count, destination, report);
            return *options_.count;
        });
    return {count, radius};
}

}  // namespace dartfield::detail
