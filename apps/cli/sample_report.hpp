// What `dartfield sample`, `stipple` and `thin` say of their points.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "apps/cli/commands.hpp"
#include "apps/cli/output.hpp"
#include "dartfield/points.hpp"

namespace dartfield::cli {

/// The cloud that was thinned.
struct ThinnedInput {
    std::uint64_t count = 0;
    Dtype dtype = Dtype::f64;
    /// Its columns that the output could not hold.
    std::vector<std::string> left_out{};
};

class SampleReport {
public:
    /// `classes` is the points' column.
    SampleReport(const Options& options, const std::optional<AnyBox>& box, const Summary& summary,
                 std::span<const std::uint8_t> classes);
    /// Of stipples, which are `dot` wide.
    SampleReport(const Options& options, const Box2& box, const Summary& summary, double dot)
        : box_(box), summary_(summary), seed_(options.seed), dot_(dot) {}
    SampleReport(const Options& options, const Summary& summary, ThinnedInput input)
        : summary_(summary), seed_(options.seed), input_(std::move(input)) {}

    [[nodiscard]] Json json(Dtype dtype) const;
    /// The figures in words, without a line end.
    [[nodiscard]] std::string line() const;
    /// Whether there are no points, or a class has fewer than were asked for.
    [[nodiscard]] bool falls_short() const;

private:
    struct Tally {
        Class asked;
        std::uint64_t count = 0;

        [[nodiscard]] std::uint64_t missing() const { return asked.count.value_or(count) - count; }
    };

    [[nodiscard]] std::string class_counts() const;
    [[nodiscard]] std::string why_empty() const;

    std::optional<AnyBox> box_;
    Summary summary_;
    std::uint64_t seed_;
    std::vector<Tally> tallies_;
    std::optional<double> dot_;
    std::optional<ThinnedInput> input_;
};

}  // namespace dartfield::cli
