// A checked request, and how it is carried out on any engine.
#pragma once

#include <cstdint>
#include <string>

#include "dartfield/request.hpp"
#include "sampler/engine.hpp"

namespace dartfield::detail {

struct Outcome {
    /// It exceeds the destination's capacity if some points did not fit.
    std::uint64_t count;
    double radius;
};

class Job {
public:
    /// Throws `InvalidRequest` for a bad box or option. `options` must outlive the job.
    Job(const Box2& box, const Options& options, Precision precision);

    /// Throws `InvalidRequest` if the result would take more than `bytes`, the size of `room`.
    void check_size(double bytes, const std::string& room) const;
    /// The lattice, or the first to be tried for a count. Throws `InvalidRequest` if the output
    /// type or the period cannot hold the radius.
    [[nodiscard]] Lattice lattice() const;

    [[nodiscard]] double expected_count() const { return expected_count_; }
    /// Room that is enough for all but the oddest boxes and seeds. The size must have been checked.
    [[nodiscard]] std::uint64_t likely_capacity() const;
    /// Room that is always enough.
    [[nodiscard]] std::uint64_t count_bound() const;

    [[nodiscard]] Outcome run(Engine& engine, const Destination& destination) const;

private:
    LatticeRequest request_;
    const Options& options_;
    double expected_count_ = 0;
};

}  // namespace dartfield::detail
