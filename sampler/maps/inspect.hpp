// Checks a map's values, and sums up what they ask for.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "sampler/maps/layout.hpp"
#include "sampler/parallel/algorithms.hpp"

namespace dartfield::detail {

/// A density or spacing map's layer, measured against its densest texel.
struct Intensity {
    Texels texels;
    MapUse use;
    /// The least spacing, or a density that none exceeds but by rounding.
    double peak;

    /// The points for each area that a value asks for, from 0 to 1.
    [[nodiscard]] DARTFIELD_RULE double of(double value) const {
        if (use == MapUse::density) return std::min(value / peak, 1.0);
        return (peak / value) * (peak / value);
    }

    /// The least distance between points, over the request's radius.
    [[nodiscard]] double least_factor() const {
        return use == MapUse::density ? 1 / std::sqrt(peak) : peak;
    }
};

/// Intensities are summed as whole multiples of this, so that their order cannot matter.
inline constexpr double intensity_step = 0x1p-33;

/// Rounds up, so that nothing faint is taken for nothing.
DARTFIELD_RULE std::uint64_t in_steps(double intensity) {
    return static_cast<std::int64_t>(intensity * (1 / intensity_step) + (1 - 0x1p-16));
}

/// Of the values that are above 0 and finite.
struct Extremes {
    double least = HUGE_VAL;
    double most = 0;
    /// The first texel whose value is not allowed.
    std::uint64_t bad_index = UINT64_MAX;
    double bad_value = 0;

    DARTFIELD_RULE friend Extremes operator+(const Extremes& a, const Extremes& b) {
        const Extremes& worse = a.bad_index < b.bad_index ? a : b;
        return {std::min(a.least, b.least), std::max(a.most, b.most), worse.bad_index,
                worse.bad_value};
    }
};

DARTFIELD_RULE bool is_allowed(MapUse use, double value) {
    if (use == MapUse::density) return (value >= 0) & (value <= max_density);
    return use == MapUse::spacing ? value > 0 : !std::isnan(value);
}

/// Throws `InvalidRequest`, naming the first texel that its use does not allow.
template <typename Executor>
Extremes check_values(Executor& executor, const Map& map, MapUse use, int layer) {
    const Texels texels = layer_of(map, layer, {});
    const Runs runs{map.width, map.height, Executor::run_length};
    const auto extremes = executor.template sum<Extremes>(
        runs.size(),
        [=] DARTFIELD_KERNEL(Index index) {
            const Runs::Run run = runs[index];
            Extremes found;
            for (int x = run.end - 1; x >= run.begin; --x) {
                const double value = texels.at(x, run.y);
                found.least = std::min(found.least, value > 0 ? value : HUGE_VAL);
                found.most = std::max(found.most, value < HUGE_VAL ? value : 0);
                if (is_allowed(use, value)) continue;
                found.bad_index = static_cast<std::uint64_t>(run.y) * runs.width + x;
                found.bad_value = value;
            }
            return found;
        },
        runs.weight());
    if (extremes.bad_index != UINT64_MAX) {
        refuse_texel(map, use, layer, extremes.bad_index, extremes.bad_value);
    }
    return extremes;
}

template <typename Executor>
double mean_intensity(Executor& executor, const Intensity& intensity) {
    const Runs runs{intensity.texels.width(), intensity.texels.height(), Executor::run_length};
    const auto total = executor.template sum<std::uint64_t>(
        runs.size(),
        [=] DARTFIELD_KERNEL(Index index) {
            const Runs::Run run = runs[index];
            std::uint64_t sum = 0;
            for (int x = run.begin; x < run.end; ++x) {
                sum += in_steps(intensity.of(intensity.texels.at(x, run.y)));
            }
            return sum;
        },
        runs.weight());
    return static_cast<double>(total) * intensity_step / runs.width / runs.height;
}

}  // namespace dartfield::detail
