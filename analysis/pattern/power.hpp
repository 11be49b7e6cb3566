// The periodograms of windows, summed.
#pragma once

#include <vector>

#include "analysis/pattern/cells.hpp"
#include "analysis/pattern/histogram.hpp"
#include "analysis/pattern/windows.hpp"
#include "analysis/team.hpp"

namespace dartfield::analysis {

struct PowerSums {
    /// In the order of `FourierSums`. Only the mean of two opposite harmonics has a meaning.
    std::vector<float> power;
    /// The power that white noise would give, which is the sum of the points' squared weights.
    double mass = 0;
    /// The sum of the square of each window's mass.
    double squared_masses = 0;

    void add(const PowerSums& other) {
        add_to(power, other.power);
        mass += other.mass;
        squared_masses += other.squared_masses;
    }
};

/// One pass of the team.
[[nodiscard]] PowerSums sum_power(const Cells& cells, const Frame& frame, const Windows& windows,
                                  Team& team);

}  // namespace dartfield::analysis
