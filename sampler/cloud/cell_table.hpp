// Finds the points of a cloud that are near a place. Cells are hashed, so memory follows the points
// and never their box. Each octave of size has cells of its own.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>

#include "sampler/cloud/place.hpp"
#include "sampler/cloud/ruler.hpp"
#include "sampler/parallel/algorithms.hpp"
#include "sampler/pattern/darts.hpp"

namespace dartfield::detail {

inline constexpr Index no_index = UINT32_MAX;
inline constexpr int max_cloud_octave = 20;

/// Two conflict if they are nearer than the radius times the lesser of their sizes.
template <int Dimension>
struct CloudPoint {
    Place<Dimension> place;
    /// From 1 to `2^max_cloud_octave`.
    float size;
    /// The next in its slot of a table.
    Index next;

    /// Rounded up, so that a size of exactly 1 has the smallest cells.
    [[nodiscard]] DARTFIELD_RULE int octave() const { return octave_of(size * (2 - 0x1p-23F)); }
};

/// The cells for one radius, each at least two reaches wide. A periodic box has a whole number of
/// them across; otherwise the box plays no part.
template <int Dimension>
struct CloudGrid {
    struct Octave {
        std::array<double, Dimension> scale;
        std::array<int, Dimension> counts;
    };

    CloudBox<Dimension> box;
    bool is_periodic;
    double radius;
    /// A bit for each octave that any point is in.
    std::uint32_t used_octaves;
    Ruler ruler;
    /// Only if it is periodic.
    std::array<Octave, max_cloud_octave + 1> octaves;

    static CloudGrid over(const CloudBox<Dimension>& box, bool is_periodic, double radius,
                          std::uint32_t used_octaves) {
        CloudGrid grid{box, is_periodic, radius, used_octaves, Ruler(radius), {}};
        for (int octave = 0; is_periodic && used_octaves >> octave != 0; ++octave) {
            for (int axis = 0; axis < Dimension; ++axis) {
                const double count = std::clamp(
                    std::floor(box.side(axis) / std::ldexp(2.001 * radius, octave)), 1.0, 0x1p30);
                grid.octaves[octave].scale[axis] = count / box.side(axis);
                grid.octaves[octave].counts[axis] = static_cast<int>(count);
            }
        }
        return grid;
    }

    /// Along one axis: the cell of a coordinate, and the neighbour on its nearer side. They are the
    /// same if there is no such neighbour.
    [[nodiscard]] DARTFIELD_RULE std::array<std::int64_t, 2> cells(int octave, int axis,
                                                                   double coordinate) const {
        if (!is_periodic) {
            const std::int64_t half = ruler.step_of(coordinate) >> octave;
            return {half >> 1, step_beside(half) >> 1};
        }
        const int last = octaves[octave].counts[axis] - 1;
        const double along = (coordinate - box.low[axis]) * octaves[octave].scale[axis];
        const int own = std::min(static_cast<int>(along), last);
        const int other = own + (along - own < 0.5 ? -1 : 1);
        return {own, other >= 0 && other <= last ? other : last - own};
    }

    /// In radii, squared.
    [[nodiscard]] DARTFIELD_RULE double distance_squared(const Place<Dimension>& a,
                                                         const Place<Dimension>& b,
                                                         double scale) const {
        double sum = 0;
        DARTFIELD_UNROLL
        for (int axis = 0; axis < Dimension; ++axis) {
            const double direct = fabs(a[axis] - b[axis]);
            const double apart =
                scale * (is_periodic ? std::min(direct, box.side(axis) - direct) : direct);
            sum += apart * apart;
        }
        return sum;
    }
};

/// A view, for kernels to copy.
template <int Dimension>
struct CellTable {
    using Point = CloudPoint<Dimension>;
    using Cell = std::array<std::int64_t, Dimension>;

    CloudGrid<Dimension> grid;
    Point* points;
    Index* heads;
    /// The table has `2^bits` slots.
    int bits;

    /// Blocks of 64 cells stay together, so that neighbours share cache lines.
    [[nodiscard]] DARTFIELD_RULE Index slot(int octave, const Cell& cell) const {
        constexpr int block_bits = 6 / Dimension;
        std::uint64_t block = octave;
        Index within = 0;
        DARTFIELD_UNROLL
        for (int axis = 0; axis < Dimension; ++axis) {
            block = (block + static_cast<std::uint64_t>(cell[axis] >> block_bits)) * golden_step;
            within |= static_cast<Index>(cell[axis] & ((1 << block_bits) - 1)) << axis * block_bits;
        }
        return static_cast<Index>((block ^ block >> 32) * golden_step >> (64 - bits)) ^ within;
    }

    /// Calls `action(index, closeness)` for the points that conflict with one, perhaps twice, until
    /// a call returns true. `closeness` is their squared distance over the least that is allowed.
    template <typename Action>
    DARTFIELD_RULE bool visit_conflicts(const Point& own, Action action) const {
        const int own_octave = own.octave();
        if (visit_octave(own, own_octave, action)) return true;
        for (std::uint32_t left = grid.used_octaves & ~(1U << own_octave); left != 0;
             left &= left - 1) {
            if (visit_octave(own, lowest_bit(left), action)) return true;
        }
        return false;
    }

private:
    template <typename Action>
    DARTFIELD_RULE bool visit_octave(const Point& own, int octave, Action action) const {
        const double scale = 1 / grid.radius;
        std::array<std::array<std::int64_t, 2>, Dimension> choices{};
        DARTFIELD_UNROLL
        for (int axis = 0; axis < Dimension; ++axis)
            choices[axis] = grid.cells(octave, axis, own.place[axis]);
        std::array<Index, 1 << Dimension> firsts{};
        DARTFIELD_UNROLL
        for (int corner = 0; corner < 1 << Dimension; ++corner) {
            Cell cell{};
            bool is_repeat = false;
            DARTFIELD_UNROLL
            for (int axis = 0; axis < Dimension; ++axis) {
                const int side = corner >> axis & 1;
                cell[axis] = choices[axis][side];
                is_repeat |= side == 1 && cell[axis] == choices[axis][0];
            }
            firsts[corner] = is_repeat ? no_index : heads[slot(octave, cell)];
        }
        DARTFIELD_UNROLL
        for (const Index first : firsts) {
            for (Index index = first; index != no_index;) {
                const Point other = points[index];
                const double size = std::min(own.size, other.size);
                const double distance = grid.distance_squared(own.place, other.place, scale);
                if (distance < size * size && action(index, distance / (size * size))) return true;
                index = other.next;
            }
        }
        return false;
    }
};

/// Links the points into a table, whose slots `heads` takes.
template <typename Executor, int Dimension>
CellTable<Dimension> make_table(Executor& executor, const CloudGrid<Dimension>& grid,
                                CloudPoint<Dimension>* points, std::size_t count,
                                Array<Index>& heads) {
    const int bits = std::max(static_cast<int>(std::bit_width(count)) + 1, 8);
    heads = {executor, std::size_t{1} << bits};
    set_all(executor, heads.data(), heads.size(), no_index);
    const CellTable<Dimension> table{grid, points, heads.data(), bits};
    executor.for_each(
        count,
        [=] DARTFIELD_KERNEL(Index index) {
            CloudPoint<Dimension>& point = table.points[index];
            const int octave = point.octave();
            typename CellTable<Dimension>::Cell cell{};
            for (int axis = 0; axis < Dimension; ++axis)
                cell[axis] = table.grid.cells(octave, axis, point.place[axis])[0];
            point.next = exchange(table.heads[table.slot(octave, cell)], index);
        },
        8);
    return table;
}

}  // namespace dartfield::detail
