// A tile's cells in shared memory: its points, its coverage masks, and the bids of undecided darts.
//
// A cell's word is a point or, while the cell is empty, the earliest bid there. Read as signed
// integers, every bid is less than "no bid" and every point is greater, so bidding is one
// atomicMin and ending a bid is one atomicMax, in whatever order the threads arrive.
#pragma once

#include <array>
#include <climits>
#include <cstddef>
#include <cstdint>

#include "sampler/cuda/block_lists.cuh"
#include "sampler/tiles/coverage.hpp"
#include "sampler/tiles/tiling.hpp"

namespace dartfield::detail::cuda {

inline constexpr std::size_t shared_bytes_per_cell = sizeof(Offset) + sizeof(OpenMask);

/// How the cells of a tile and of its border are numbered. The border before a row is the end of
/// the row above.
struct CellLayout {
    /// Even, so that masks pair up the same way in every row.
    int pitch;
    int origin;
    int cell_count;
    /// 2^32 over the pitch, rounded up: for 16-bit numbers a multiplication by it divides exactly.
    unsigned inverse_pitch;

    static CellLayout for_tiles(int width, int height) {
        const int pitch = (width + tile_border + 1) & ~1;
        const int origin = tile_border * pitch + tile_border + 1;
        return {pitch, origin, origin + (height + tile_border) * pitch, UINT_MAX / pitch + 1};
    }

    [[nodiscard]] __device__ Cell cell(int x, int y) const { return origin + y * pitch + x; }

    [[nodiscard]] __device__ std::array<int, 2> place(Cell cell) const {
        const auto y = static_cast<int>(__umulhi(cell - origin, inverse_pitch));
        return {static_cast<int>(cell) - origin - y * pitch, y};
    }
};

/// How a dart's bid compares with the others in its neighbourhood.
enum class Standing : std::uint8_t { first, tied, behind };

template <int Reach>
class SharedGrid {
public:
    /// `memory` holds `shared_bytes_per_cell` for each cell of the layout.
    __device__ SharedGrid(int* memory, const CellLayout& layout, const Metric& metric)
        : layout_(layout), words_(memory), metric_(metric) {}

    /// The whole block calls this. All ones is both "no bid" and "all open".
    __device__ void clear() const {
        for (int index = thread_index(); index < layout_.cell_count / 2 * 3;
             index += block_threads) {
            words_[index] = no_bid;
        }
    }

    [[nodiscard]] __device__ const Metric& metric() const { return metric_; }

    [[nodiscard]] __device__ Offset word(int x, int y) const {
        return static_cast<Offset>(words_[layout_.cell(x, y)]);
    }

    [[nodiscard]] __device__ unsigned mask(Cell cell) const { return masks()[cell]; }
    [[nodiscard]] __device__ OpenMask* masks() const {
        return reinterpret_cast<OpenMask*>(mask_pairs());
    }

    /// Whether no point conflicts with the site. Other threads may be bidding meanwhile.
    [[nodiscard]] __device__ __forceinline__ bool is_free(Cell cell, Offset site) const {
        int conflicts = 0;
        visit_points(cell, site, [&](float dx, float dy) {
            conflicts |= __float_as_int(metric_.clearance(dx, dy));
        });
        return conflicts >= 0;
    }

    /// A bit for each child of the pixel that no single point covers.
    [[nodiscard]] __device__ __forceinline__ unsigned open_children(Pixel pixel,
                                                                    const CoverTest& test) const {
        std::array<unsigned, 4> covers{};
        visit_points(pixel.cell(), test.centre(pixel.offset()), [&](float dx, float dy) {
            const auto clearances = test.clearances(dx, dy);
#pragma unroll
            for (int child = 0; child < 4; ++child)
                covers[child] |= __float_as_uint(clearances[child]);
        });
        unsigned covered = 0;
#pragma unroll
        for (int child = 3; child >= 0; --child)
            covered = __funnelshift_l(covers[child], covered, 1);
        return covered ^ 0xf;
    }

    [[nodiscard]] __device__ bool conflict(Dart a, Dart b) const {
        const auto [a_x, a_y] = layout_.place(a.cell());
        const auto [b_x, b_y] = layout_.place(b.cell());
        const int dx = (a_x - b_x) * sites_per_cell + offset_x(a.offset()) - offset_x(b.offset());
        const int dy = (a_y - b_y) * sites_per_cell + offset_y(a.offset()) - offset_y(b.offset());
        return metric_.clearance(static_cast<float>(dx), static_cast<float>(dy)) < 0;
    }

    /// For a dart whose site is free. Returns whether an equal bid was there already.
    __device__ bool bid(Dart dart) const {
        return atomicMin(&words_[dart.cell()], bid_of(dart)) == bid_of(dart);
    }

    /// Takes no distances: an earlier bid anywhere near may hide a conflicting dart of its cell.
    [[nodiscard]] __device__ __forceinline__ Standing standing(Dart dart) const {
        const int own_x = -neighbourhood_start(offset_x(dart.offset()), Reach);
        const int own_y = -neighbourhood_start(offset_y(dart.offset()), Reach);
        const int* const own = &words_[dart.cell()];
        const int* row = own - own_y * layout_.pitch - own_x;
        int rival = INT_MAX;
#pragma unroll
        for (int y = 0; y < 2 * Reach; ++y, row += layout_.pitch) {
#pragma unroll
            for (int x = 0; x < 2 * Reach; ++x) {
                // Only the four central cells can be the dart's own, which the compiler must be
                // told.
                const bool is_central =
                    (x == Reach || x == Reach - 1) && (y == Reach || y == Reach - 1);
                const bool is_own = is_central && x == own_x && y == own_y;
                if (!is_own) rival = min(rival, row[x]);
            }
        }
        if (min(rival, *own) < bid_of(dart)) return Standing::behind;
        return rival == bid_of(dart) ? Standing::tied : Standing::first;
    }

    /// Makes a winner a point, and withdraws a loser's bid.
    __device__ void end_bid(Dart dart, bool has_won) const {
        atomicMax(&words_[dart.cell()], has_won ? static_cast<int>(dart.offset()) : no_bid);
    }

    __device__ __forceinline__ void stamp(Dart point, const Stamp* stamps) const {
        const Offset offset = point.offset();
        const Stamp stamp = stamps[stamp_index(offset)];
        const int first = static_cast<int>(point.cell()) +
                          stamp_start(offset_y(offset)) * layout_.pitch +
                          stamp_start(offset_x(offset));
        // Atomics are 32 bits wide, so a row of four masks straddles two or three of them.
        const int shift = first % 2 * 16;
        unsigned* pairs = mask_pairs() + first / 2;
#pragma unroll
        for (const std::uint64_t row : stamp.rows) {
            const auto low = static_cast<unsigned>(row);
            const auto high = static_cast<unsigned>(row >> 32);
            atomicAnd(pairs, __funnelshift_l(~0U, low, shift));
            atomicAnd(pairs + 1, __funnelshift_l(low, high, shift));
            if (shift != 0) atomicAnd(pairs + 2, __funnelshift_l(high, ~0U, shift));
            pairs += layout_.pitch / 2;
        }
    }

private:
    static constexpr int no_bid = static_cast<int>(no_point);

    /// The leading 31 bits of the dart's order, under a set sign bit.
    __device__ static int bid_of(Dart dart) { return static_cast<int>(dart.bits >> 33) | INT_MIN; }

    [[nodiscard]] __device__ unsigned* mask_pairs() const {
        return reinterpret_cast<unsigned*>(words_ + layout_.cell_count);
    }

    /// The half of `word` that `Selector` picks, as a float with a probe's bias.
    template <int Selector>
    __device__ static float biased_half(int word) {
        float biased = 0;  // NOLINT(misc-const-correctness): the instruction writes it.
        asm("prmt.b32 %0, %1, %2, %3;" : "=f"(biased) : "r"(word), "n"(Probe::bias), "n"(Selector));
        return biased;
    }

    /// Gives `action` the vectors from the site to the points around it.
    template <typename Action>
    __device__ __forceinline__ void visit_points(Cell cell, Offset site, Action action) const {
        constexpr int low_half = 0x7410;
        // This one also fills the third byte with the word's sign, which puts an empty cell far
        // away. `__byte_perm` cannot do that.
        constexpr int high_half = 0x7b32;
        const Probe probe = Probe::make(cell, site, Reach, layout_.pitch);
        // Volatile is a relaxed atomic load here. A bid that lands meanwhile leaves the cell empty.
        const volatile int* row = &words_[probe.first_cell];
#pragma unroll
        for (int y = 0; y < 2 * Reach; ++y, row += layout_.pitch) {
#pragma unroll
            for (int x = 0; x < 2 * Reach; ++x) {
                const int word = row[x];
                action(biased_half<low_half>(word) -
                           (probe.x - static_cast<float>(x * sites_per_cell)),
                       biased_half<high_half>(word) -
                           (probe.y - static_cast<float>(y * sites_per_cell)));
            }
        }
    }

    const CellLayout& layout_;
    int* words_;
    Metric metric_;
};

}  // namespace dartfield::detail::cuda
