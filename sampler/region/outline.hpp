// A polygon's edges, binned so that a test reads only those that are near.
//
// A site is inside if the rings wind around it, and it is clear of every edge by a hair. The
// winding is the signed count of the edges that pass to its left. Those that lie wholly to the left
// of its bin are never read: the same ones cross the bottom of the bin's row, where a prefix sum
// has counted them, but for chains that turn inside the row. Such a chain ends on an edge of the
// bin, so that edge's own ends make up the difference. Only the side of an edge involves rounding.
#pragma once

#include <cmath>
#include <cstdint>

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

struct Outline {
    Bins bins;
    /// For each entry: its edge, and the winding that the entries before it leave.
    const Edge* edges = nullptr;
    const std::uint64_t* windings = nullptr;
    /// For each entry: bit 0 if its edge starts in the bin's row and to its left, and bit 1 if it
    /// ends there.
    const std::uint8_t* turns = nullptr;
    /// Under a site's pitch, and far above the rounding of `Edge::side`.
    double hair = 0;

    [[nodiscard]] DARTFIELD_RULE Fit fit(const Rect& rect) const {
        if (rect.side(0) == 0 && rect.side(1) == 0) {
            const auto [is_wound_around, is_on_edge] = locate(rect.low);
            return is_wound_around && !is_on_edge ? Fit::inside : Fit::outside;
        }
        const Contact contact = contact_with(rect);
        if (contact.is_swallowed) return Fit::outside;
        if (contact.is_tangled) return Fit::straddles;
        if (contact.cut == nullptr) {
            if (!winds_around(rect.centre())) return Fit::outside;
            return contact.is_grazed ? Fit::straddles : Fit::inside;
        }
        // A spike of no width would otherwise be refined all along, down to single sites.
        const bool is_spike = contact.is_retraced && !contact.is_grazed &&
                              !winds_around(contact.cut->furthest_corner(rect, true)) &&
                              !winds_around(contact.cut->furthest_corner(rect, false));
        return is_spike ? Fit::outside : Fit::straddles;
    }

private:
    struct Location {
        bool is_wound_around;
        /// To within a hair.
        bool is_on_edge;
    };

    [[nodiscard]] DARTFIELD_RULE Location locate(Point2<double> point) const {
        const std::uint64_t key =
            bins.grid.key(bins.grid.bin(0, point[0]), bins.grid.bin(1, point[1]));
        const Index first = bins.first_from(key);
        const Index last = bins.first_from(key + 1);
        auto winding = static_cast<int>(windings[first]);
        bool is_on_edge = false;
        for (Index entry = first; entry < last; ++entry) {
            const Edge edge = edges[entry];
            const int starts_below = edge.from[1] <= point[1];
            const int ends_below = edge.to[1] <= point[1];
            const double side = edge.side(point);
            winding += (starts_below - ends_below) * int{(side < 0) == (starts_below != 0)};
            winding -= (starts_below & turns[entry]) - (ends_below & turns[entry] >> 1);
            if (fabs(side) <= hair * edge.span())
                is_on_edge |= edge.bounds().widened(hair).meets(Rect::at(point));
        }
        return {winding != 0, is_on_edge};
    }

    [[nodiscard]] DARTFIELD_RULE bool winds_around(Point2<double> point) const {
        return locate(point).is_wound_around;
    }

    /// What the edges do to a rectangle.
    struct Contact {
        /// The first edge that leaves more than a hair of it on each side.
        const Edge* cut = nullptr;
        /// Another runs back along that one.
        bool is_retraced = false;
        /// Another cuts it along a different line, or it is too thin to tell.
        bool is_tangled = false;
        /// An edge comes within a hair without cutting it.
        bool is_grazed = false;
        /// All of it is within a hair of one edge.
        bool is_swallowed = false;
    };

    [[nodiscard]] DARTFIELD_RULE Contact contact_with(const Rect& rect) const {
        Contact contact;
        const bool is_thin = std::min(rect.side(0), rect.side(1)) <= 4 * hair;
        bins.visit(rect, [&](Index entry) {
            const Edge edge = edges[entry];
            const double band = hair * edge.span();
            const double most = edge.side(edge.furthest_corner(rect, true));
            const double least = edge.side(edge.furthest_corner(rect, false));
            const Rect reach = edge.bounds().widened(hair);
            const bool is_near = reach.meets(rect);
            if (!(is_near & (least <= band) & (most >= -band))) return false;

            if (least >= -band && most <= band && reach.holds(rect)) {
                contact.is_swallowed = true;
            } else if (is_thin) {
                contact.is_tangled = true;
            } else if (least >= -band || most <= band ||
                       !edge.bounds().meets(rect.widened(-hair))) {
                contact.is_grazed = true;
            } else if (contact.cut == nullptr) {
                contact.cut = &edges[entry];
            } else {
                const Edge cut = *contact.cut;
                const double astray = std::max(fabs(cut.side(edge.from)), fabs(cut.side(edge.to)));
                contact.is_tangled = astray > 0.5 * hair * cut.span();
                contact.is_retraced |= cut.step(0) * edge.step(0) + cut.step(1) * edge.step(1) < 0;
            }
            return contact.is_swallowed || contact.is_tangled;
        });
        return contact;
    }
};

}  // namespace dartfield::detail
