// Checks the caller's numbers, and brings them into units in which the radius is about 1.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/findings.hpp"
#include "analysis/point_tree.hpp"
#include "dartfield/space.hpp"

namespace dartfield::analysis {

/// Throws `InvalidRequest` unless the cloud can be read on the host and has this dimension.
void validate(const Cloud& cloud, int dimension, const std::string& name);

/// A point as it is given. In the plane, z is 0.
[[nodiscard]] Vec3 point_of(const Cloud& cloud, std::uint64_t index);

/// The scale is a power of two, which rounds nothing and keeps squares in range. Whatever takes the
/// caller's numbers throws `InvalidRequest` if they are bad.
class Units {
public:
    explicit Units(double radius);

    [[nodiscard]] double radius() const { return radius_ * scale_; }
    /// A finite length of 0 or more.
    [[nodiscard]] double length(double given, std::string_view what) const;
    [[nodiscard]] Vec3 point(const Cloud& cloud, std::uint64_t index, std::string_view what) const;
    [[nodiscard]] Bounds<2> box(const Box2& given) const;
    [[nodiscard]] Bounds<3> box(const Box3& given) const;
    /// The points, then the fixed ones.
    [[nodiscard]] std::vector<Site<3>> sites(const Cloud& points,
                                             std::span<const Point3<double>> fixed) const;
    [[nodiscard]] std::vector<Site<2>> sites(std::span<const Point2<double>> points) const;

    /// These two are in the caller's units again.
    [[nodiscard]] double given_length(double scaled) const { return scaled / scale_; }
    template <typename Report, std::size_t D>
    [[nodiscard]] Report report(std::uint64_t count, const Findings<D>& findings,
                                double packing) const {
        return {.count = count,
                .outside = findings.outside,
                .too_close = findings.too_close,
                .min_distance = given_length(findings.min_distance),
                .largest_gap = given_length(findings.gap.size),
                .gap_place = findings.gap.place * (1 / scale_),
                .packing = packing};
    }

    /// With no points, the gap at any place is endless.
    template <typename Report, std::size_t D>
    [[nodiscard]] Report report_of_nothing(const Vec<D>& place) const {
        return {.gap_place = place * (1 / scale_)};
    }

private:
    template <std::size_t D>
    [[nodiscard]] bool is_in_range(const Vec<D>& point) const;
    template <std::size_t D>
    [[nodiscard]] Bounds<D> scaled(const Bounds<D>& box) const;

    double radius_;
    double scale_ = 1;
};

/// The volume, or in the plane the area, of a ball of this diameter.
[[nodiscard]] double ball_measure(std::size_t dimension, double diameter);

}  // namespace dartfield::analysis
