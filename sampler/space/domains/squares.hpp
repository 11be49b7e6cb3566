// The source for a surface. Each triangle has a square lattice of its own, along its longest edge,
// so a needle costs its length and no more. A root belongs to the bin that holds its centre.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "sampler/space/domains/facet.hpp"
#include "sampler/space/domains/root.hpp"
#include "sampler/space/engine/round.hpp"

namespace dartfield::detail::space {

/// Of a root at level 0, in units. Its diagonal is just under 1.
inline constexpr double root_side = 0.7;

/// A square of a triangle's lattice.
struct Square {
    const Facet& facet;
    /// In sites, which a double counts exactly.
    double x;
    double y;
    /// The distance between sites.
    double pitch;

    /// `pitch` is that of level 0.
    DARTFIELD_RULE static Square of(const Facet* facets, const Root& root, double pitch,
                                    Offset corner = 0) {
        const auto sites = [](int roots, int more) {
            return static_cast<double>(std::int64_t{roots} * sites_per_cell + more);
        };
        return {facets[static_cast<Index>(root.at[2])], sites(root.at[0], offset_x(corner)),
                sites(root.at[1], offset_y(corner)),
                pitch * static_cast<double>(std::int64_t{1} << root.level)};
    }

    /// Whether the triangle meets a square of `side` sites, that many `columns` and `rows` on.
    [[nodiscard]] DARTFIELD_RULE bool meets_facet(int side, int columns = 0, int rows = 0) const {
        return facet.meets((x + columns * side) * pitch, (x + (columns + 1) * side) * pitch,
                           (y + rows * side) * pitch);
    }

    /// A bit for each quarter of a square of `side` sites that the triangle meets.
    [[nodiscard]] DARTFIELD_RULE unsigned children_on_facet(int side) const {
        unsigned children = 0;
        DARTFIELD_UNROLL
        for (int child = 0; child < 4; ++child)
            children |= unsigned{meets_facet(side / 2, child % 2, child / 2)} << child;
        return children;
    }

    [[nodiscard]] DARTFIELD_RULE Vector centre(int side) const {
        return facet.place((x + 0.5 * side) * pitch, (y + 0.5 * side) * pitch);
    }

    /// A site is a small square, and its dart is the place in it that is surest to be inside. So a
    /// triangle has darts however thin it is.
    static constexpr int site_side = sites_per_cell >> last_space_round;
    [[nodiscard]] DARTFIELD_RULE std::array<double, 2> dart_place() const {
        return {std::min(std::max(facet.apex, x * pitch), (x + site_side) * pitch), y * pitch};
    }
};

/// A view, for kernels to copy. The high word of a pixel is the number of its root.
struct Squares {
    static constexpr int children = 4;
    static constexpr bool has_sides = true;
    static constexpr bool may_overlap = true;

    /// The seed, mixed.
    std::uint64_t key;
    const Facet* facets;
    const Root* roots;
    /// The distance between sites at level 0.
    double pitch;
    /// One over the grid's unit.
    double scale;

    struct Frame {
        Vector corner;
    };

    DARTFIELD_RULE static Frame frame(const Bins& bins, Index bin) {
        return {bins.grid.corner(bins.id(bin))};
    }

    [[nodiscard]] DARTFIELD_RULE const Root& root_of(Pixel pixel) const {
        return roots[pixel >> 32];
    }
    [[nodiscard]] DARTFIELD_RULE Square square(Pixel pixel) const {
        return Square::of(facets, root_of(pixel), pitch, static_cast<Offset>(pixel));
    }
    [[nodiscard]] DARTFIELD_RULE Ball ball_at(const Frame& frame, Vector place, Pixel pixel) const {
        const auto [x, y, z] = narrowed(scale * (place - frame.corner));
        return {x, y, z, 0.5F * root_of(pixel).size};
    }

    [[nodiscard]] DARTFIELD_RULE Window window(const Frame& frame, const Pixel* pixels, Turns turns,
                                               int side) const {
        Window window;
        double widest = 0;
        for (Index index = turns.first; index < turns.end; index += turns.step) {
            const Square own = square(pixels[index]);
            window = window + Window::at(ball_at(frame, own.centre(side), pixels[index]));
            widest = own.pitch;  // The roots of a bin have one level.
        }
        const auto reach = static_cast<float>(0.7072 * side * widest * scale);
        DARTFIELD_UNROLL
        for (int axis = 0; axis < 3; ++axis) {
            window.low[axis] -= reach;
            window.high[axis] += reach;
        }
        return window;
    }

    struct Shape {
        Ball centre;
        Normal along;
        Normal across;
        /// Half of a child's side.
        float step;
        unsigned in_domain;

        template <typename Lanes, typename Floats>
        [[nodiscard]] DARTFIELD_RULE std::array<Floats, 4> clearances(
            const Balls<Floats>& balls) const {
            using Marker = Cover<Lanes>;
            const Floats dx = balls.x - centre.x;
            const Floats dy = balls.y - centre.y;
            const Floats dz = balls.z - centre.z;
            const auto toward = [&](Normal axis) DARTFIELD_INLINED {
                const Floats part = Lanes::multiply_add(dy, axis[1] - Floats{}, dx * axis[0]);
                return Lanes::multiply_add(dz, axis[2] - Floats{}, part);
            };
            const Floats above = toward(cross(along, across));
            const std::array start{
                Lanes::multiply_add(above, above, Marker::start(balls.half, centre.half))};
            return Marker::split(Marker::split(start, toward(along), step), toward(across), step);
        }
    };

    [[nodiscard]] DARTFIELD_RULE Shape shape(const Frame& frame, Pixel pixel, int side) const {
        const Square own = square(pixel);
        return {ball_at(frame, own.centre(side), pixel), narrowed(own.facet.along),
                narrowed(own.facet.across), static_cast<float>(0.25 * side * own.pitch * scale),
                own.children_on_facet(side)};
    }

    [[nodiscard]] DARTFIELD_RULE std::uint64_t root_key(const Frame& /*frame*/, Pixel pixel) const {
        const Root& root = root_of(pixel);
        const std::uint64_t place = (std::uint64_t{1} << 32) * root.at[1] + root.at[0];
        return mix((facets[static_cast<Index>(root.at[2])].key ^ key) + place * golden_step +
                   root.level);
    }

    DARTFIELD_RULE static std::uint64_t pixel_key(std::uint64_t root_key, const Round& round,
                                                  Pixel pixel) {
        return round.pixel_key(root_key, static_cast<Offset>(pixel));
    }

    DARTFIELD_RULE static Pixel site(const Throw& nth, std::uint64_t pixel_key, Pixel pixel) {
        return pixel | nth.site(pixel_key, 0);
    }

    /// The rate is everywhere one over the size squared.
    [[nodiscard]] DARTFIELD_RULE bool counts(const Frame& /*frame*/, float lot, Pixel site) const {
        const Root& root = root_of(site);
        const bool wins_lot = lot * root.size * root.size < static_cast<float>(1 << 2 * root.level);
        return square(site).meets_facet(Square::site_side) & wins_lot;
    }

    [[nodiscard]] DARTFIELD_RULE Ball ball(const Frame& frame, Pixel site) const {
        const Square own = square(site);
        const auto [x, y] = own.dart_place();
        return ball_at(frame, own.facet.place(x, y), site);
    }
};

}  // namespace dartfield::detail::space
