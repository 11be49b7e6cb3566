#include "stipple/ink_grid.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>

namespace dartfield::detail {
namespace {

/// Calls `visit(probe, share)` for the probes that make up a texel, along one axis.
template <typename Visit>
void for_each_overlap(std::int64_t texel, std::int64_t texels, std::int64_t probes,
                      const Visit& visit) {
    const std::int64_t begin = texel * probes;
    const std::int64_t end = begin + probes;
    for (std::int64_t probe = begin / texels; probe * texels < end; ++probe) {
        const auto overlap = std::min(end, (probe + 1) * texels) - std::max(begin, probe * texels);
        visit(static_cast<int>(probe), static_cast<float>(overlap) / static_cast<float>(probes));
    }
}

}  // namespace

InkTotals measure(const Team& team, const Ink& ink) {
    const int width = ink.probes().size[0];
    const int height = ink.probes().size[1];
    std::vector<InkTotals> rows(height);
    team.for_each(height, [&](std::size_t row) {
        std::vector<float> values(width);
        ink.read_row(static_cast<int>(row), values);
        rows[row] = {std::accumulate(values.begin(), values.end(), 0.0) / width,
                     std::ranges::max(values)};
    });
    InkTotals totals;
    for (const InkTotals& row : rows) {
        totals = {totals.mean + row.mean / height, std::max(totals.peak, row.peak)};
    }
    return totals;
}

InkGrid::InkGrid(const Team& team, const Ink& ink, double spacing) {
    // Wide enough for the sparse dots of a highlight.
    constexpr double border_spacings = 8;
    const Stretch& probes = ink.probes();
    std::array<int, 2> size{};
    for (int axis = 0; axis < 2; ++axis) {
        const double spacings = probes.size[axis] / (probes.scale[axis] * spacing);
        size[axis] =
            static_cast<int>(std::clamp<double>(std::ceil(2 * spacings), 1, probes.size[axis]));
        const double border = std::ceil(border_spacings * size[axis] / spacings);
        border_[axis] = static_cast<int>(std::clamp(border, 1.0, 4 * border_spacings));
    }
    texels_ = Stretch::over(ink.box(), size[0], size[1]);
    values_.resize(static_cast<std::size_t>(padded(0)) * padded(1));
    team.for_each(size[1], [&](std::size_t row) { average_row(ink, static_cast<int>(row)); });
}

Map InkGrid::density() const {
    return {.data = values_.data(), .width = padded(0), .height = padded(1)};
}

Box2 InkGrid::density_box() const {
    Box2 box;
    for (int axis = 0; axis < 2; ++axis) {
        box.low[axis] = coordinate_of(texels_, axis, -border_[axis]);
        box.high[axis] = coordinate_of(texels_, axis, texels_.size[axis] + border_[axis]);
    }
    return box;
}

void InkGrid::average_row(const Ink& ink, int row) {
    const std::array<int, 2> probes = ink.probes().size;
    std::vector<float> line(probes[0]);
    std::vector<float> means(probes[0]);
    for_each_overlap(row, texels_.size[1], probes[1], [&](int probe_row, float share) {
        ink.read_row(probe_row, line);
        for (int column = 0; column < probes[0]; ++column) means[column] += share * line[column];
    });
    for (int column = 0; column < texels_.size[0]; ++column) {
        float mean = 0;
        for_each_overlap(column, texels_.size[0], probes[0],
                         [&](int probe, float share) { mean += share * means[probe]; });
        values_[start_of(row) + column] = std::min(mean, 1.0F);
    }
}

}  // namespace dartfield::detail
