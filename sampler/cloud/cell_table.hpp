// Finds the points of a cloud that are near a place. Cells are hashed, so memory follows the points
// and never their box. Each octave of size has cells of its own.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>

#include "sampler/parallel/algorithms.hpp"
#include "sampler/pattern/darts.hpp"
#include "sampler/region/rect.hpp"

namespace dartfield::detail {

inline constexpr Index no_index = UINT32_MAX;
inline constexpr int max_cloud_octave = 20;

/// Two conflict if they are nearer than the radius times the lesser of their sizes.
struct CloudPoint {
    Point2<double> place;
    /// From 1 to `2^max_cloud_octave`.
    float size;
    /// The next in its slot of a table.
    Index next;

    /// Rounded up, so that a size of exactly 1 has the smallest cells.
    [[nodiscard]] DARTFIELD_RULE int octave() const { return octave_of(size * (2 - 0x1p-23F)); }
};

/// The cells for one radius: a whole number across the box, each at least two reaches wide.
struct CloudGrid {
    struct Octave {
        std::array<double, 2> scale;
        std::array<int, 2> counts;
    };

    Rect box;
    bool is_periodic;
    double radius;
    /// A bit for each octave that any point is in.
    std::uint32_t used_octaves;
    std::array<Octave, max_cloud_octave + 1> octaves;

    static CloudGrid over(const Rect& box, bool is_periodic, double radius,
                          std::uint32_t used_octaves) {
        CloudGrid grid{box, is_periodic, radius, used_octaves, {}};
        for (int octave = 0; used_octaves >> octave != 0; ++octave) {
            for (int axis = 0; axis < 2; ++axis) {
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
    [[nodiscard]] DARTFIELD_RULE std::array<int, 2> cells(int octave, int axis,
                                                          double coordinate) const {
        const int last = octaves[octave].counts[axis] - 1;
        const double along = (coordinate - box.low[axis]) * octaves[octave].scale[axis];
        const int own = std::min(static_cast<int>(along), last);
        const int other = own + (along - own < 0.5 ? -1 : 1);
        if (other >= 0 && other <= last) return {own, other};
        return {own, is_periodic ? last - own : own};
    }

    /// In radii, squared.
    [[nodiscard]] DARTFIELD_RULE double distance_squared(Point2<double> a, Point2<double> b,
                                                         double scale) const {
        const auto apart = [&](int axis) {
            const double direct = fabs(a[axis] - b[axis]);
            return scale * (is_periodic ? std::min(direct, box.side(axis) - direct) : direct);
        };
        return apart(0) * apart(0) + apart(1) * apart(1);
    }
};

/// A view, for kernels to copy.
struct CellTable {
    CloudGrid grid;
    CloudPoint* points;
    Index* heads;
    /// The table has `2^bits` slots.
    int bits;

    /// Blocks of 8 x 8 cells stay together, so that neighbours share cache lines.
    [[nodiscard]] DARTFIELD_RULE Index slot(int octave, int x, int y) const {
        const std::uint64_t block = static_cast<std::uint64_t>(y >> 3) << 32 |
                                    static_cast<std::uint64_t>(x >> 3) << 5 |
                                    static_cast<std::uint64_t>(octave);
        const std::uint64_t spread = block * golden_step;
        return static_cast<Index>((spread ^ spread >> 32) * golden_step >> (64 - bits)) ^
               static_cast<Index>((y & 7) << 3 | (x & 7));
    }

    /// Calls `action(index, closeness)` for the points that conflict with one, perhaps twice, until
    /// a call returns true. `closeness` is their squared distance over the least that is allowed.
    template <typename Action>
    DARTFIELD_RULE bool visit_conflicts(const CloudPoint& own, Action action) const {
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
    DARTFIELD_RULE bool visit_octave(const CloudPoint& own, int octave, Action action) const {
        const double scale = 1 / grid.radius;
        const std::array<int, 2> columns = grid.cells(octave, 0, own.place[0]);
        const std::array<int, 2> rows = grid.cells(octave, 1, own.place[1]);
        std::array<Index, 4> firsts{};
        DARTFIELD_UNROLL
        for (int cell = 0; cell < 4; ++cell) {
            const bool is_repeat = (cell % 2 == 1 && columns[1] == columns[0]) ||
                                   (cell / 2 == 1 && rows[1] == rows[0]);
            firsts[cell] =
                is_repeat ? no_index : heads[slot(octave, columns[cell % 2], rows[cell / 2])];
        }
        DARTFIELD_UNROLL
        for (const Index first : firsts) {
            for (Index index = first; index != no_index;) {
                const CloudPoint other = points[index];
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
template <typename Executor>
CellTable make_table(Executor& executor, const CloudGrid& grid, CloudPoint* points,
                     std::size_t count, Array<Index>& heads) {
    const int bits = std::max(static_cast<int>(std::bit_width(count)) + 1, 8);
    heads = {executor, std::size_t{1} << bits};
    set_all(executor, heads.data(), heads.size(), no_index);
    const CellTable table{grid, points, heads.data(), bits};
    executor.for_each(
        count,
        [=] DARTFIELD_KERNEL(Index index) {
            CloudPoint& point = table.points[index];
            const int octave = point.octave();
            const Index slot = table.slot(octave, table.grid.cells(octave, 0, point.place[0])[0],
                                          table.grid.cells(octave, 1, point.place[1])[0]);
            point.next = exchange(table.heads[slot], index);
        },
        8);
    return table;
}

}  // namespace dartfield::detail
