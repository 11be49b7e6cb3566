// Tests a dart or a pixel against every point near it at once, a cell to a vector lane.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "sampler/cpu/simd.hpp"
#include "sampler/cpu/workspace.hpp"

namespace dartfield::detail::cpu::DARTFIELD_ISA {

template <int Reach>
class Neighbourhoods {
public:
    Neighbourhoods(const Offset* words, const Metric& metric) : words_(words), metric_(metric) {}

    /// Calls `action(dart, is_free)` for each dart in turn, with whether no point conflicts with
    /// it. `action` may add points, and may overwrite darts that it has been given.
    template <typename Action>
    [[gnu::always_inline]] void test_darts(const Dart* begin, const Dart* end,
                                           Action action) const {
        const Metric metric = metric_;
        for_each_probe(
            begin, end, [](Dart dart) { return dart.offset(); },
            [&](Dart dart, Probe probe) {
                Ints conflicts{};
                visit_points(probe, [&](Floats dx, Floats dy) {
                    conflicts |= reinterpret_cast<Ints>(metric.clearance(dx, dy));
                });
                action(dart, !any_negative(conflicts));
            });
    }

    /// Calls `action(pixel, open)` for each pixel, with a bit for each child that no point covers.
    template <typename Action>
    [[gnu::always_inline]] void test_children(const Pixel* begin, const Pixel* end, int child_side,
                                              Action action) const {
        const CoverTest test(metric_, child_side);
        for_each_probe(
            begin, end, [&](Pixel pixel) { return test.centre(pixel.corner()); },
            [&](Pixel pixel, Probe probe) {
                std::array<Ints, 4> covers{};
                visit_points(probe, [&](Floats dx, Floats dy) {
                    const auto clearances = test.clearances(dx, dy);
                    DARTFIELD_UNROLL
                    for (int child = 0; child < 4; ++child) {
                        covers[child] |= reinterpret_cast<Ints>(clearances[child]);
                    }
                });
                action(pixel, any_negative(covers) ^ 0xf);
            });
    }

private:
    /// Working out probes for many items at a time takes that arithmetic off the scalar units.
    template <typename Item, typename SiteOf, typename Action>
    [[gnu::always_inline]] static void for_each_probe(const Item* begin, const Item* end,
                                                      SiteOf site_of, Action action) {
        constexpr std::ptrdiff_t chunk = 256;
        alignas(64) std::array<int, chunk> first_cells;
        alignas(64) std::array<float, chunk> xs;
        alignas(64) std::array<float, chunk> ys;
        // Declared within the loop, `probe` would become an array that blocks vectorising.
        const auto work_out = [&](std::ptrdiff_t index) {
            const Probe probe =
                Probe::make(begin[index].cell(), site_of(begin[index]), Reach, pitch);
            first_cells[index] = probe.first_cell;
            xs[index] = probe.x;
            ys[index] = probe.y;
        };
        while (begin != end) {
            const std::ptrdiff_t count = end - begin < chunk ? end - begin : chunk;
#pragma omp simd
            for (std::ptrdiff_t index = 0; index < count; ++index) {
                work_out(index);
            }
            for (std::ptrdiff_t index = 0; index < count; ++index) {
                action(begin[index], Probe{first_cells[index], xs[index], ys[index]});
            }
            begin += count;
        }
    }

    /// Gives `action` the vectors from the probe's site to the points around it.
    template <typename Action>
    [[gnu::always_inline]] void visit_points(Probe probe, Action action) const {
        static_assert(lanes == 4 || lanes == 8 || lanes == 16);
        constexpr int rows_per_vector = lanes / 4;
        const Offset* const first = words_ + probe.first_cell;
        // Six cells an axis are read as overlapping fours, which does a conflict test no harm.
        DARTFIELD_UNROLL
        for (int y = 0; y < 2 * Reach; y += rows_per_vector) {
            const int row = y + rows_per_vector <= 2 * Reach ? y : 2 * Reach - rows_per_vector;
            DARTFIELD_UNROLL
            for (int column = 0; column + 4 <= 2 * Reach; column += 2) {
                const Ints words = load_rows(first + (row * pitch + column), pitch);
                const Ints cell_x = Probe::bias + (lane_numbers() % 4 + column) * sites_per_cell;
                const Ints cell_y = Probe::bias + (lane_numbers() / 4 + row) * sites_per_cell;
                // An empty word is all ones, which turns y into nearly 0: far from any biased site.
                action(reinterpret_cast<Floats>((words & (sites_per_cell - 1)) | cell_x) - probe.x,
                       reinterpret_cast<Floats>((words >> 16) ^ cell_y) - probe.y);
            }
        }
    }

    const Offset* words_;
    Metric metric_;
};

}  // namespace dartfield::detail::cpu::DARTFIELD_ISA
