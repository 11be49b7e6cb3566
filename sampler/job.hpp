// A checked request, and what follows from it before any sampling.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "dartfield/request.hpp"
#include "sampler/call.hpp"
#include "sampler/room.hpp"

namespace dartfield::detail {

/// What one class is to be. A request without classes has one.
struct Goal {
    /// 0 if the count is to decide it.
    double radius;
    std::optional<std::uint64_t> count;
};

class Job {
public:
    /// Throws `InvalidRequest` for a bad box or option. `options` must outlive the job.
    Job(const Box2& box, const Options& options, Precision precision);

    [[nodiscard]] const Options& options() const { return options_; }
    /// Each class has a seed of its own.
    [[nodiscard]] LatticeRequest request(std::size_t class_index = 0) const;
    [[nodiscard]] Goal goal(std::size_t class_index) const;
    [[nodiscard]] double class_distance(std::size_t first, std::size_t second) const;
    [[nodiscard]] double least_class_distance() const;
    /// The most of the box that a polygon of this area can cover, and never quite 0.
    [[nodiscard]] double polygon_share(double area) const;

    /// Throws `InvalidRequest` if this many points would take more than `bytes`, the size of
    /// `room`.
    void check_size(double points, double bytes, const std::string& room) const;
    /// The same for the working memory of points that are all held at once.
    void check_working_size(double points, bool on_device) const;
    void checkpoint(double share_done) const { detail::checkpoint(options_, share_done); }

    /// Whether it is a box with a radius or a count, and no more. The rest is for such jobs alone.
    [[nodiscard]] bool is_plain() const;
    [[nodiscard]] double expected_count() const;
    /// The lattice, or the first to be tried for a count. Throws `InvalidRequest` if the output
    /// type or the period cannot hold the radius.
    [[nodiscard]] Lattice lattice() const;
    [[nodiscard]] Outcome run(Engine& engine, const Room& room) const;

private:
    /// Room that is enough for all but the oddest boxes and seeds. The size must have been checked.
    [[nodiscard]] std::uint64_t likely_capacity() const;

    LatticeRequest request_;
    const Options& options_;
};

}  // namespace dartfield::detail
