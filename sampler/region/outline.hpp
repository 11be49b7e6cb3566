// A polygon's edges, binned so that a test reads only those that are near.
//
// A site is inside if more parts than holes wind around it, and it is clear of every edge by a
// hair. A winding is the signed count of the edges that pass to its left. Those that lie wholly to
// the left of its bin are never read: the same ones cross the bottom of the bin's row, where a
// prefix sum has counted them, but for chains that turn inside the row. Such a chain ends on an
// edge of the bin, so that edge's own ends make up the difference. Only the side of an edge
// involves rounding.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstdlib>

#include "sampler/region/bins.hpp"

namespace dartfield::detail {

struct alignas(16) Edge {
    Point2<double> from;
    Point2<double> to;

    [[nodiscard]] DARTFIELD_RULE double step(int axis) const { return to[axis] - from[axis]; }
    /// From 1 to 1.42 times its length.
    [[nodiscard]] DARTFIELD_RULE double span() const { return fabs(step(0)) + fabs(step(1)); }

    [[nodiscard]] DARTFIELD_RULE Rect bounds() const { return Rect::at(from).joined(Rect::at(to)); }

    /// A point's distance to the left of the edge's line, times the edge's length. Even rounded, it
    /// is monotonic in each coordinate, so over a rectangle it is extreme at two corners.
    [[nodiscard]] DARTFIELD_RULE double side(Point2<double> point) const {
        return step(0) * (point[1] - from[1]) - step(1) * (point[0] - from[0]);
    }

    [[nodiscard]] DARTFIELD_RULE Point2<double> furthest_corner(const Rect& rect, bool left) const {
        return {(step(1) < 0) == left ? rect.high[0] : rect.low[0],
                (step(0) > 0) == left ? rect.high[1] : rect.low[1]};
    }
};

/// What an entry's edge is, beyond its ends.
enum EdgeBit : std::uint8_t {  // NOLINT(cppcoreguidelines-use-enum-class): they are shifts.
    /// It starts, or ends, in the row of the entry's bin and to its left.
    starts_to_left,
    ends_to_left,
    bounds_hole,
};

/// The windings of parts and of holes are summed in the two halves of one word.
DARTFIELD_RULE std::int64_t as_winding(int turns, unsigned edge_bits) {
    return turns * ((edge_bits >> bounds_hole & 1) != 0 ? std::int64_t{1} << 32 : 1);
}

struct Outline {
    /// In hairs: a rectangle this small may lose a sliver that is this narrow, and so holds one row
    /// of sites at most. Such rectangles are pixels of late rounds, which every backend asks about.
    static constexpr double small_side = 1 << 13;
    static constexpr double sliver_width = 9;

    Bins bins;
    /// For each entry: its edge, that one's bits, and the winding that the entries before it leave.
    const Edge* edges = nullptr;
    const std::uint8_t* edge_bits = nullptr;
    const std::uint64_t* windings = nullptr;
    /// Under a site's pitch, and far above the rounding of `Edge::side`.
    double hair = 0;

    [[nodiscard]] DARTFIELD_RULE Fit fit(const Rect& rect) const {
        const double side = std::max(rect.side(0), rect.side(1));
        if (side > small_side * hair) return fit_of_large(rect);
        if (side > 0) return fit_of_small(rect);
        const auto [is_enclosed, is_on_edge] = locate(rect.low);
        return is_enclosed && !is_on_edge ? Fit::inside : Fit::outside;
    }

private:
    struct Location {
        bool is_enclosed;
        /// To within a hair.
        bool is_on_edge;
    };

    [[nodiscard]] DARTFIELD_RULE Location locate(Point2<double> point) const {
        const std::uint64_t key =
            bins.grid.key(bins.grid.bin(0, point[0]), bins.grid.bin(1, point[1]));
        const Index first = bins.first_from(key);
        const Index last = bins.first_from(key + 1);
        auto winding = static_cast<std::int64_t>(windings[first]);
        bool is_on_edge = false;
        for (Index entry = first; entry < last; ++entry) {
            const Edge edge = edges[entry];
            const int bits = edge_bits[entry];
            const int starts_below = edge.from[1] <= point[1];
            const int ends_below = edge.to[1] <= point[1];
            const double side = edge.side(point);
            const int crossing =
                (starts_below - ends_below) * int{(side < 0) == (starts_below != 0)};
            winding += as_winding(crossing - (starts_below & bits >> starts_to_left) +
                                      (ends_below & bits >> ends_to_left),
                                  bits);
            if (fabs(side) <= hair * edge.span())
                is_on_edge |= edge.bounds().widened(hair).meets(Rect::at(point));
        }
        const auto parts = static_cast<std::int32_t>(winding);
        const auto holes = static_cast<std::int32_t>((winding - parts) >> 32);
        return {std::abs(parts) > std::abs(holes), is_on_edge};
    }

    /// Calls `action(edge, to_left, to_right)` for the edges within a hair of a rectangle, until a
    /// call returns true. The numbers are how far it reaches on each side, times the edge's span.
    template <typename Action>
    DARTFIELD_RULE bool visit_near(const Rect& rect, Action action) const {
        return bins.visit(rect, [&](Index entry) {
            const Edge edge = edges[entry];
            const double band = hair * edge.span();
            const double to_left = edge.side(edge.furthest_corner(rect, true));
            const double to_right = -edge.side(edge.furthest_corner(rect, false));
            const bool meets_bounds = edge.bounds().widened(hair).meets(rect);
            return (meets_bounds & (to_left >= -band) & (to_right >= -band)) &&
                   action(edge, to_left, to_right);
        });
    }

    [[nodiscard]] DARTFIELD_RULE Fit fit_of_large(const Rect& rect) const {
        // An edge that only grazes it leaves all its sites on one side, unless it is that thin.
        const bool is_thin = std::min(rect.side(0), rect.side(1)) <= 4 * hair;
        bool is_grazed = false;
        const bool is_cut =
            visit_near(rect, [&](const Edge& edge, double to_left, double to_right) {
                is_grazed = true;
                return is_thin || (std::min(to_left, to_right) > hair * edge.span() &&
                                   edge.bounds().meets(rect.widened(-hair)));
            });
        if (is_cut) return Fit::straddles;
        if (!locate(rect.centre()).is_enclosed) return Fit::outside;
        return is_grazed ? Fit::straddles : Fit::inside;
    }

    /// Both sides of an edge may be outside: along a spike, a sliver, or a hole within a hole. Were
    /// that not seen, it would be refined all along, down to single sites.
    [[nodiscard]] DARTFIELD_RULE Fit fit_of_small(const Rect& rect) const {
        Edge line{};
        std::array<double, 2> reaches{};
        bool is_retraced = false;
        const bool is_tangled =
            visit_near(rect, [&](const Edge& edge, double to_left, double to_right) {
                if (line.span() == 0) {
                    line = edge;
                    reaches = {to_left, to_right};
                    return false;
                }
                const bool runs_back =
                    line.step(0) * edge.step(0) + line.step(1) * edge.step(1) < 0;
                is_retraced |= runs_back;
                // Among tiny rectangles any two edges run together, unless they also point alike.
                const double turn = line.step(0) * edge.step(1) - line.step(1) * edge.step(0);
                return fabs(turn) > 0.01 * line.span() * edge.span() ||
                       !run_together(line, runs_back ? Edge{edge.to, edge.from} : edge, rect);
            });
        if (is_tangled) return Fit::straddles;
        if (line.span() == 0) return locate(rect.centre()).is_enclosed ? Fit::inside : Fit::outside;
        const auto has_room = [&](bool left) {
            return reaches[left ? 0 : 1] > (is_retraced ? sliver_width : 1) * hair * line.span() &&
                   locate(line.furthest_corner(rect, left)).is_enclosed;
        };
        return has_room(true) || has_room(false) ? Fit::straddles : Fit::outside;
    }

    /// Whether two edges are no more than a sliver apart anywhere in a rectangle.
    [[nodiscard]] DARTFIELD_RULE bool run_together(const Edge& a, const Edge& b,
                                                   const Rect& rect) const {
        bool are_close = true;
        for (int corner = 0; corner < 4 && are_close; ++corner) {
            const Point2<double> point{corner % 2 == 0 ? rect.low[0] : rect.high[0],
                                       corner < 2 ? rect.low[1] : rect.high[1]};
            are_close =
                fabs(a.side(point) / a.span() - b.side(point) / b.span()) <= sliver_width * hair;
        }
        return are_close;
    }
};

}  // namespace dartfield::detail
