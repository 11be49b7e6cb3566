// Weights summed in equal bins from 0.
#pragma once

#include <cstddef>
#include <vector>

#include "dartfield/analyze.hpp"

namespace dartfield::analysis {

/// Adds element by element. An empty total stands for zeros.
template <typename Total, typename Part>
void add_to(std::vector<Total>& total, const std::vector<Part>& part) {
    if (total.empty()) total.resize(part.size());
    for (std::size_t index = 0; index < part.size(); ++index) total[index] += part[index];
}

struct Histogram {
    std::vector<double> bins;

    void add(const Histogram& other) { add_to(bins, other.bins); }

    /// Each bin at its middle, and divided by `divisor(bin)`.
    template <typename Divisor>
    [[nodiscard]] Curve curve(double bin_width, const Divisor& divisor) const {
        Curve curve;
        for (std::size_t bin = 0; bin < bins.size(); ++bin) {
            curve.x.push_back((static_cast<double>(bin) + 0.5) * bin_width);
            curve.y.push_back(bins[bin] / divisor(bin));
        }
        return curve;
    }
};

}  // namespace dartfield::analysis
