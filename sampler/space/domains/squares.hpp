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
    [[nodiscard]] DARTFIELD_RULE Ball ball(const Frame& frame, Vector place, Pixel pixel) const {
        const auto [x, y, z] = narrowed(scale * (place - frame.corner));
        return {x, y, z, 0.5F * root_of(pixel).size};
    }

    [[nodiscard]] DARTFIELD_RULE Window window(const Frame& frame, Pixel pixel, int side) const {
        const Square own = square(pixel);
        const Ball centre = ball(frame, own.centre(side), pixel);
        const auto reach = static_cast<float>(0.7072 * side * own.pitch * scale);
        return {{centre.x - reach, centre.y - reach, centre.z - reach},
                {centre.x + reach, centre.y + reach, centre.z + reach},
                centre.half};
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
        return {ball(frame, own.centre(side), pixel), narrowed(own.facet.along),
                narrowed(own.facet.across), static_cast<float>(0.25 * side * own.pitch * scale),
                own.children_on_facet(side)};
    }

    [[nodiscard]] DARTFIELD_RULE std::uint64_t root_key(const Root& root) const {
        const std::uint64_t place = (std::uint64_t{1} << 32) * root.at[1] + root.at[0];
        return mix((facets[static_cast<Index>(root.at[2])].key ^ key) + place * golden_step +
                   root.level);
    }

    [[nodiscard]] DARTFIELD_RULE std::uint64_t pixel_key(const Frame& /*frame*/, const Round& round,
                                                         Pixel pixel) const {
        return round.pixel_key(root_key(root_of(pixel)), static_cast<Offset>(pixel));
    }

    [[nodiscard]] DARTFIELD_RULE Dart dart(const Frame& frame, const Throw& nth,
                                           std::uint64_t pixel_key, Pixel pixel) const {
        const Rank rank = nth.dart(pixel_key, static_cast<Offset>(pixel));
        const Pixel site = pixel >> 32 << 32 | offset_of(rank);
        const Square own = square(site);
        const auto [x, y] = own.dart_place();
        // The rate is everywhere one over the size squared.
        const Root& root = root_of(pixel);
        const bool wins_lot =
            nth.lot(pixel_key) * root.size * root.size < static_cast<float>(1 << 2 * root.level);
        const bool is_inside = own.meets_facet(Square::site_side);
        return {ball(frame, own.facet.place(x, y), site), site, leading_word(rank),
                static_cast<bool>(wins_lot & is_inside)};
    }
};

}  // namespace dartfield::detail::space
