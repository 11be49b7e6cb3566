// Tests a dart or a pixel against every point near it at once, a cell to a vector lane.
#pragma once

#include <array>
#include <cstdint>

#include "sampler/cpu/simd.hpp"
#include "sampler/cpu/workspace.hpp"

namespace dartfield::detail::cpu::DARTFIELD_ISA {

template <int Reach>
class Neighbourhood {
public:
    Neighbourhood(const Offset* words, const Metric& metric) : words_(words), metric_(metric) {}

    /// Whether no point conflicts with the site.
    [[nodiscard]] [[gnu::always_inline]] bool is_free(Cell cell, Offset site) const {
        Ints conflicts{};
        visit(cell, site, [&](Floats dx, Floats dy) {
            conflicts |= reinterpret_cast<Ints>(metric_.clearance(dx, dy));
        });
        return !any_negative(conflicts);
    }

    /// For each child of the pixel: whether no single point covers it.
    [[nodiscard]] [[gnu::always_inline]] std::array<bool, 4> open_children(
        Pixel pixel, const CoverTest& test) const {
        std::array<Ints, 4> covers{};
        visit(pixel.cell(), test.centre(pixel.corner()), [&](Floats dx, Floats dy) {
            const auto clearances = test.clearances(dx, dy);
            DARTFIELD_UNROLL
            for (int child = 0; child < 4; ++child) {
                covers[child] |= reinterpret_cast<Ints>(clearances[child]);
            }
        });
        return {!any_negative(covers[0]), !any_negative(covers[1]), !any_negative(covers[2]),
                !any_negative(covers[3])};
    }

private:
    static constexpr int rows_per_vector = lanes / 4;
    static constexpr int far_away = 1 << 20;

    /// Gives `action` the vectors from the site to the points around it.
    template <typename Action>
    [[gnu::always_inline]] void visit(Cell cell, Offset site, Action action) const {
        Ints lane_x;
        Ints lane_y;
        DARTFIELD_UNROLL
        for (int lane = 0; lane < lanes; ++lane) {
            lane_x[lane] = lane % 4 * sites_per_cell;
            lane_y[lane] = lane / 4 * sites_per_cell;
        }
        const int start_x = neighbourhood_start(offset_x(site), Reach);
        const int start_y = neighbourhood_start(offset_y(site), Reach);
        const Offset* const first = words_ + cell + (start_y * pitch + start_x);
        const Ints to_x = lane_x + (start_x * sites_per_cell - offset_x(site));
        const Ints to_y = lane_y + (start_y * sites_per_cell - offset_y(site));

        // Six cells an axis are read as overlapping fours, which does a conflict test no harm.
        DARTFIELD_UNROLL
        for (int y = 0; y < 2 * Reach; y += rows_per_vector) {
            const int row = y + rows_per_vector <= 2 * Reach ? y : 2 * Reach - rows_per_vector;
            DARTFIELD_UNROLL
            for (int column = 0; column + 4 <= 2 * Reach; column += 2) {
                const Ints words = load_rows(first + (row * pitch + column), pitch);
                const Ints dx = (words & 0xffff) + to_x + column * sites_per_cell;
                const Ints dy = (words >> 16) + to_y + row * sites_per_cell;
                action(__builtin_convertvector(dx, Floats),
                       __builtin_convertvector(words < 0 ? far_away : dy, Floats));
            }
        }
    }

    const Offset* words_;
    Metric metric_;
};

}  // namespace dartfield::detail::cpu::DARTFIELD_ISA
