// A convex polyhedron, and cutting it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "analysis/geometry.hpp"

namespace dartfield::analysis {

/// What is left of a box. Three edges meet at each corner; where a lattice makes more meet, several
/// corners share the place. A cut keeps that true whichever corners it drops, so rounding can move
/// a corner a little, but cannot tear the surface.
class Polyhedron {
public:
    void reset(const Bounds<3>& box);

    [[nodiscard]] std::span<const Vec3> corners() const { return {corners_.data(), size_}; }

    /// Drops the part that is nearer to `rival` than to `owner`.
    void cut(const Vec3& owner, const Vec3& rival);

private:
    /// One end of an edge: four times its corner, plus its turn of the three around that.
    using End = std::uint32_t;

    void make_room(std::size_t corners);
    void join(End a, End b);
    /// Ends each edge that the cut crosses at a new corner, and joins those into a face.
    void close_cut(std::span<const std::uint32_t> dropped);
    void remove(std::span<const std::uint32_t> dropped);

    std::size_t size_ = 0;
    std::vector<Vec3> corners_;
    std::vector<End> other_ends_;
    /// Of each corner: above 0 if the cut drops it.
    std::vector<double> excess_;
    std::vector<std::uint32_t> dropped_;
    /// For each new corner, the end of its edge that was dropped.
    std::vector<End> lost_ends_;
};

}  // namespace dartfield::analysis
