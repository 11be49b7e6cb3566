// A request in the engine's own terms: whole cells and sites, and how they become coordinates.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "dartfield/request.hpp"
#include "sampler/pattern/darts.hpp"
#include "sampler/pattern/metric.hpp"

namespace dartfield::detail {

enum class Precision : std::uint8_t { float32, float64 };

template <Coordinate Real>
inline constexpr Precision precision_of =
    std::same_as<Real, float> ? Precision::float32 : Precision::float64;

/// Calls `action(Real{})` with the type that `precision` names.
template <typename Action>
decltype(auto) with_real(Precision precision, Action action) {
    return precision == Precision::float32 ? action(float{}) : action(double{});
}

inline std::size_t point_bytes(Precision precision) {
    return with_real(precision, [](auto real) { return 2 * sizeof(real); });
}

/// A coordinate, rounded as the output will be.
DARTFIELD_RULE double delivered(double coordinate, Precision precision) {
    auto narrow = std::bit_cast<std::uint32_t>(static_cast<float>(coordinate));
#ifndef __CUDA_ARCH__
    // When g++ 12 vectorises a pair of these, it drops the conversions to float and back.
    asm("" : "+r"(narrow));
#endif
    return precision == Precision::float32 ? std::bit_cast<float>(narrow) : coordinate;
}

/// The half-open range from `begin` to `end`.
template <typename Index>
struct Range {
    Index begin = 0;
    Index end = 0;

    [[nodiscard]] DARTFIELD_RULE constexpr Index size() const { return end - begin; }
    [[nodiscard]] DARTFIELD_RULE constexpr bool contains(Index index) const {
        return (begin <= index) & (index < end);
    }
    /// The part of this range that lies in `bounds`; an empty range if there is none.
    [[nodiscard]] DARTFIELD_RULE constexpr Range within(Range bounds) const {
        return {bounds.clamp(begin), bounds.clamp(end)};
    }
    [[nodiscard]] DARTFIELD_RULE constexpr Range widened(Index margin) const {
        return {begin - margin, end + margin};
    }
    /// The same range, counted from `origin`.
    template <typename Other>
    [[nodiscard]] DARTFIELD_RULE constexpr Range<Other> from(Index origin) const {
        return {static_cast<Other>(begin - origin), static_cast<Other>(end - origin)};
    }

private:
    [[nodiscard]] DARTFIELD_RULE constexpr Index clamp(Index index) const {
        if (index < begin) return begin;
        return index < end ? index : end;
    }
};

/// A position on the whole lattice, in sites.
using Site = std::array<std::int64_t, 2>;

struct LatticeAxis {
    double origin = 0;
    /// The distance between neighbouring sites.
    double pitch = 0;
    /// The sites whose coordinates, once rounded to the output type, lie in the box.
    Range<std::int64_t> sites;
    /// The cells of the box. In a periodic box they are one period, and start at 0.
    Range<std::int64_t> cells;

    template <Coordinate Real>
    [[nodiscard]] DARTFIELD_RULE Real coordinate(std::int64_t site) const {
        return static_cast<Real>(origin + static_cast<double>(site) * pitch);
    }
};

/// What the cells of one column or row have in common.
struct Line {
    std::uint64_t key;
    /// The offsets along this axis at which a dart is in the domain.
    Range<int> allowed;

    [[nodiscard]] DARTFIELD_RULE bool is_cut() const { return allowed.size() < sites_per_cell; }
};

/// Whether any site of a square, in the cell where two lines cross, is in the domain.
DARTFIELD_RULE bool square_meets_domain(const Line& column, const Line& row, Offset corner,
                                        int side) {
    const auto meets = [side](Range<int> allowed, int start) {
        return (start < allowed.end) & (allowed.begin < start + side);
    };
    const bool meets_column = meets(column.allowed, offset_x(corner));
    const bool meets_row = meets(row.allowed, offset_y(corner));
    return meets_column & meets_row;
}

struct Lattice {
    std::array<LatticeAxis, 2> axes;
    Metric metric;
    /// What the metric adds to the radius that was asked for, to allow for rounding.
    double inflation = 0;
    Boundary boundary = Boundary::hard;
    Precision precision = Precision::float64;
    std::uint64_t seed = 0;
    /// How many cells away a conflicting site can be. Counted from the nearer side of a site's own
    /// cell it is half a cell less, so a neighbourhood is `2 * reach` cells an axis. It is 2, or 3
    /// where a short period has squeezed the cells.
    int reach = 2;
    int last_round = site_bits;

    /// The column (axis 0) or row (axis 1) of a periodic box that another one repeats.
    [[nodiscard]] DARTFIELD_RULE std::int64_t wrapped(int axis, std::int64_t cell) const {
        const Range<std::int64_t> period = axes[axis].cells;
        if (boundary != Boundary::periodic || period.contains(cell)) return cell;
        cell %= period.end;
        return cell < 0 ? cell + period.end : cell;
    }

    /// Any column (axis 0) or row (axis 1) of the plane, in the box or beyond it.
    [[nodiscard]] DARTFIELD_RULE Line line(int axis, std::int64_t cell,
                                           std::uint64_t added_seed = 0) const {
        const LatticeAxis& along = axes[axis];
        cell = wrapped(axis, cell);
        const Range<std::int64_t> all{cell * sites_per_cell, (cell + 1) * sites_per_cell};
        const Range<std::int64_t> allowed =
            boundary == Boundary::open ? all : along.sites.within(all);
        return {line_key(seed + added_seed, axis, cell), allowed.from<int>(all.begin)};
    }

    template <Coordinate Real>
    [[nodiscard]] DARTFIELD_RULE Point2<Real> point(const Site& site) const {
        return {axes[0].coordinate<Real>(site[0]), axes[1].coordinate<Real>(site[1])};
    }
};

/// All that a lattice depends on, besides its radius.
struct LatticeRequest {
    Box2 box{};
    Boundary boundary = Boundary::hard;
    Precision precision = Precision::float64;
    std::uint64_t seed = 0;
};

/// How much nearer rounding can bring two points of the box.
[[nodiscard]] double rounding_bound(const Box2& box, Boundary boundary, Precision precision);

/// Lays cells over a valid box. The lattice's own radius exceeds `radius` by a bound on all
/// rounding, so points that do not conflict are spaced in the numbers as delivered. Throws
/// `InvalidRequest` where the output type is too coarse for that, or a period is under `radius`.
[[nodiscard]] Lattice make_lattice(const LatticeRequest& request, double radius);

}  // namespace dartfield::detail
