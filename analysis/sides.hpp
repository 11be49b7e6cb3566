// Which points ignore each other, and which triangles, on a two-sided surface.
#pragma once

#include <utility>
#include <vector>

#include "analysis/geometry.hpp"
#include "analysis/point_tree.hpp"
#include "dartfield/space.hpp"

namespace dartfield::analysis {

/// Where normals are so near to `opposite_cosine` that rounding decides, the points get the benefit
/// of the doubt: they may be close, and they may fill each other's gaps.
class Sides {
public:
    /// Nothing is ignored.
    Sides() = default;
    /// A unit normal for each point that is not fixed.
    explicit Sides(std::vector<Vec3> normals) : normals_(std::move(normals)) {}

    [[nodiscard]] bool fills(const Site<3>& site, const Vec3& normal) const {
        return !has_normal(site) || dot(normals_[site.index], normal) > opposite_cosine - doubt;
    }

    [[nodiscard]] bool crowds(const Site<3>& site, const Site<3>& other) const {
        return !has_normal(site) || !has_normal(other) ||
               dot(normals_[site.index], normals_[other.index]) > opposite_cosine + doubt;
    }

private:
    /// As a cosine.
    static constexpr double doubt = 1e-6;

    [[nodiscard]] bool has_normal(const Site<3>& site) const {
        return site.index < normals_.size();
    }

    std::vector<Vec3> normals_;
};

}  // namespace dartfield::analysis
