#include "analysis/polyhedron.hpp"

#include <bit>
#include <ranges>

namespace dartfield::analysis {
namespace {

constexpr std::uint32_t end_of(std::size_t corner, std::uint32_t turn) {
    return static_cast<std::uint32_t>(4 * corner + turn);
}

constexpr std::uint32_t corner_of(std::uint32_t end) {
    return end / 4;
}

/// A walk around a face that reaches a corner by one end leaves it by this one.
constexpr std::uint32_t next_around(std::uint32_t end) {
    return end % 4 == 2 ? end - 2 : end + 1;
}

}  // namespace

void Polyhedron::reset(const Bounds<3>& box) {
    size_ = 8;
    make_room(size_);
    // Neighbours are mirror images, so they take the axes in opposite orders.
    const auto end_along = [](std::uint32_t corner, std::uint32_t axis) {
        return end_of(corner, std::popcount(corner) % 2 == 0 ? axis : 2 - axis);
    };
    for (std::uint32_t corner = 0; corner < 8; ++corner) {
        corners_[corner] = box.corner(corner);
        for (std::uint32_t axis = 0; axis < 3; ++axis) {
            other_ends_[end_along(corner, axis)] = end_along(corner ^ (1U << axis), axis);
        }
    }
}

void Polyhedron::cut(const Vec3& owner, const Vec3& rival) {
    const Vec3 normal = rival - owner;
    const Vec3 middle = (rival + owner) * 0.5;
    std::size_t count = 0;
    for (std::uint32_t corner = 0; corner < size_; ++corner) {
        const double excess = dot(normal, corners_[corner] - middle);
        excess_[corner] = excess;
        dropped_[count] = corner;
        count += excess > 0;
    }
    if (count == 0) return;

    make_room(size_ + 3 * count);
    close_cut({dropped_.data(), count});
    remove({dropped_.data(), count});
}

void Polyhedron::make_room(std::size_t corners) {
    if (corners <= corners_.size()) return;
    corners_.resize(2 * corners);
    other_ends_.resize(4 * corners_.size());
    excess_.resize(corners_.size());
    dropped_.resize(corners_.size());
    lost_ends_.resize(corners_.size());
}

void Polyhedron::join(End a, End b) {
    other_ends_[a] = b;
    other_ends_[b] = a;
}

void Polyhedron::close_cut(std::span<const std::uint32_t> dropped) {
    const std::size_t first_new = size_;
    for (const std::uint32_t corner : dropped) {
        for (std::uint32_t turn = 0; turn < 3; ++turn) {
            lost_ends_[size_] = end_of(corner, turn);
            size_ += excess_[corner_of(other_ends_[end_of(corner, turn)])] <= 0;
        }
    }
    for (std::size_t corner = first_new; corner < size_; ++corner) {
        const End lost = lost_ends_[corner];
        const std::uint32_t from = corner_of(other_ends_[lost]);
        const std::uint32_t to = corner_of(lost);
        const double share = excess_[from] / (excess_[from] - excess_[to]);
        corners_[corner] = corners_[from] + (corners_[to] - corners_[from]) * share;
        join(end_of(corner, 0), other_ends_[lost]);
        other_ends_[lost] = end_of(corner, 0);
    }
    // A walk around a face, over the corners that it loses, leads from one new corner to the next.
    for (std::size_t corner = first_new; corner < size_; ++corner) {
        End end = lost_ends_[corner];
        while (corner_of(end) < first_new) end = other_ends_[next_around(end)];
        join(end_of(corner, 1), end_of(corner_of(end), 2));
    }
}

void Polyhedron::remove(std::span<const std::uint32_t> dropped) {
    // From the last down, so that the corner that fills a hole is always one that stays.
    for (const std::uint32_t hole : std::views::reverse(dropped)) {
        if (--size_ == hole) continue;
        corners_[hole] = corners_[size_];
        for (std::uint32_t turn = 0; turn < 3; ++turn) {
            join(end_of(hole, turn), other_ends_[end_of(size_, turn)]);
        }
    }
}

}  // namespace dartfield::analysis
