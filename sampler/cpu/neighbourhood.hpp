// Tests a dart or a pixel against every point near it at once, a cell to a vector lane.
#pragma once

#include <array>

#include "sampler/cpu/sieve.hpp"
#include "sampler/cpu/simd.hpp"
#include "sampler/cpu/workspace.hpp"

namespace dartfield::detail::cpu::DARTFIELD_ISA {

/// Each call takes a chunk of items, and answers in the chunk's flags.
template <int Reach>
class Neighbourhoods {
public:
    Neighbourhoods(Offset* words, Chunk& chunk, const Metric& metric)
        : words_(words), chunk_(chunk), metric_(metric) {}

    /// Flags the darts that no point conflicts with.
    [[gnu::noinline, gnu::flatten]] void flag_free(const Dart* darts, int count) const {
        test_darts(darts, count, [](Dart /*dart*/, bool /*is_free*/) {});
    }

    /// The same, but each free dart becomes a point before the next is tested.
    [[gnu::noinline, gnu::flatten]] void keep_free(const Dart* darts, int count) const {
        test_darts(darts, count, [words = words_](Dart dart, bool is_free) {
            // An empty word is all ones, so this stores the point or changes nothing.
            words[dart.cell()] &= dart.offset() | (Offset{is_free} - 1);
        });
    }

    /// Sets a bit for each child that no single point covers.
    [[gnu::noinline, gnu::flatten]] void flag_open_children(const Pixel* pixels, int count,
                                                            const CoverTest test) const {
        const Offset* const words = words_;
        Chunk& chunk = chunk_;
        for_each_lane(count, [&](int index) {
            set_probe(chunk, index, pixels[index].cell(), test.centre(pixels[index].offset()));
        });
        for (int index = 0; index < count; ++index) {
            std::array<Ints, 4> covers{};
            visit_points(words, chunk, index, [&](Floats dx, Floats dy) {
                const auto clearances = test.clearances(dx, dy);
                DARTFIELD_UNROLL
                for (int child = 0; child < 4; ++child) {
                    covers[child] |= reinterpret_cast<Ints>(clearances[child]);
                }
            });
            chunk.flags[index] = ~any_negative(covers);
        }
    }

private:
    template <typename Action>
    void test_darts(const Dart* darts, int count, Action action) const {
        const Offset* const words = words_;
        const Metric metric = metric_;
        Chunk& chunk = chunk_;
        for_each_lane(count, [&](int index) {
            set_probe(chunk, index, darts[index].cell(), darts[index].offset());
        });
        for (int index = 0; index < count; ++index) {
            Ints conflicts{};
            visit_points(words, chunk, index, [&](Floats dx, Floats dy) {
                conflicts |= reinterpret_cast<Ints>(metric.clearance(dx, dy));
            });
            const bool is_free = sign_bits(conflicts) == 0;
            chunk.flags[index] = is_free;
            action(darts[index], is_free);
        }
    }

    /// Working out a chunk's probes beforehand takes that arithmetic off the scalar units.
    static void set_probe(Chunk& chunk, int index, Cell cell, Offset site) {
        const Probe probe = Probe::make(cell, site, Reach, pitch);
        chunk.probe_cells[index] = probe.first_cell;
        chunk.probe_xs[index] = probe.x;
        chunk.probe_ys[index] = probe.y;
    }

    /// Gives `action` the vectors from a probe's site to the points around it.
    template <typename Action>
    static void visit_points(const Offset* words, const Chunk& chunk, int probe, Action action) {
        constexpr int rows_per_vector = lanes / 4;
        const Offset* const first = words + chunk.probe_cells[probe];
        // Six cells an axis are read as overlapping fours, which does a conflict test no harm.
        DARTFIELD_UNROLL
        for (int y = 0; y < 2 * Reach; y += rows_per_vector) {
            const int row = y + rows_per_vector <= 2 * Reach ? y : 2 * Reach - rows_per_vector;
            DARTFIELD_UNROLL
            for (int column = 0; column + 4 <= 2 * Reach; column += 2) {
                const Ints points = load_rows(first + (row * pitch + column), pitch);
                const Ints lefts = Probe::bias + (lane_numbers() % 4 + column) * sites_per_cell;
                const Ints bottoms = Probe::bias + (lane_numbers() / 4 + row) * sites_per_cell;
                // An empty word is all ones, which turns y into nearly 0: far from any biased site.
                const auto xs = reinterpret_cast<Floats>((points & (sites_per_cell - 1)) | lefts);
                const auto ys = reinterpret_cast<Floats>((points >> 16) ^ bottoms);
                action(xs - chunk.probe_xs[probe], ys - chunk.probe_ys[probe]);
            }
        }
    }

    Offset* words_;
    Chunk& chunk_;
    Metric metric_;
};

}  // namespace dartfield::detail::cpu::DARTFIELD_ISA
