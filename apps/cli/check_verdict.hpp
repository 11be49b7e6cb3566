// What `dartfield check` says of its points.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "apps/cli/boxes.hpp"
#include "apps/cli/output.hpp"

namespace dartfield::cli {

/// The figures of a check in the plane or in space.
struct Verdict {
    template <typename Report>
    Verdict(const Report& report, double checked_radius)
        : radius(checked_radius),
          count(report.count),
          outside(report.outside),
          too_close(report.too_close),
          min_distance(report.min_distance),
          largest_gap(report.largest_gap),
          gap_place(report.gap_place.begin(), report.gap_place.end()),
          packing(report.packing) {}

    [[nodiscard]] bool is_spaced() const { return too_close == 0; }
    [[nodiscard]] bool covers_cloud() const { return largest_gap <= radius; }

    [[nodiscard]] Json json() const;
    [[nodiscard]] std::string text() const;

    double radius;
    std::uint64_t count;
    std::uint64_t outside;
    std::uint64_t too_close;
    double min_distance;
    double largest_gap;
    std::vector<double> gap_place;
    /// NaN where there is nothing to fill.
    double packing;
    std::optional<AnyBox> box = std::nullopt;
    /// Of the mesh, or 0 if there is none.
    std::uint64_t triangles = 0;
    /// What heads `outside` in the text.
    std::string_view outside_label = "outside it";
    /// Of the cloud that the points were taken from.
    std::optional<std::uint64_t> cloud_count = std::nullopt;
};

}  // namespace dartfield::cli
