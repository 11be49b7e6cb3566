// The balls around a bin, gathered into columns so that a vector of them is tested at a time.
#pragma once

#include <array>
#include <cstring>
#include <utility>

#include "sampler/cpu/vector_lanes.hpp"
#include "sampler/space/engine/round.hpp"

namespace dartfield::detail::cpu::DARTFIELD_ISA {

using space::Ball;
using space::Balls;
using space::far_away;

struct BallColumns {
    /// A bin with more is read where it lies.
    static constexpr int room = 112;
    template <typename Value>
    using Column = std::array<Value, room + 3 * lanes>;

    alignas(64) Column<float> xs;
    Column<float> ys;
    Column<float> zs;
    Column<float> halves;
    /// Only if they are asked for.
    Column<Index> indices;
    Column<Index> ranks;
    /// Only on a two-sided surface.
    std::array<Column<float>, 3> normals;

    DARTFIELD_RULE Balls<Floats> operator[](int first) const {
        return {VectorLanes::load(&xs[first]), VectorLanes::load(&ys[first]),
                VectorLanes::load(&zs[first]), VectorLanes::load(&halves[first])};
    }

    /// Follows the balls with two vectors of others that are far away.
    DARTFIELD_RULE void end_at(int size) {
        const Floats far = far_away - Floats{};
        const Floats none{};
        DARTFIELD_UNROLL
        for (int vector = 0; vector < 2; ++vector) {
            const int first = size + vector * lanes;
            std::memcpy(&xs[first], &far, sizeof far);
            std::memcpy(&ys[first], &none, sizeof none);
            std::memcpy(&zs[first], &none, sizeof none);
            std::memcpy(&halves[first], &none, sizeof none);
        }
    }
};

/// Copies whole runs of `Run` balls from each neighbour, whatever its count, so that nothing
/// branches on those. They are then turned into columns, and sieved.
///
/// Under most hypervisors a load waits until every earlier store has its address. So both steps
/// take a few turns at a time, and do all their loads before the stores that depend on them.
template <int Run>
class BallGatherer {
public:
    DARTFIELD_RULE explicit BallGatherer(const space::Bins& bins) : bins_(bins) {
        const std::array<space::GridAxis, 3>& axes = bins.grid.axes;
        for (int number = 0; number < space::Bins::dense_links && bins.is_dense(); ++number) {
            const std::array steps{number % 3 - 1, number / 3 % 3 - 1, number / 9 - 1};
            for (int axis = 0; axis < 3; ++axis)
                inner_links_[number].shift[axis] =
                    static_cast<float>(steps[axis]) * static_cast<float>(axes[axis].side);
            inner_links_[number].bin =
                (Index{1} * steps[2] * axes[1].cells + steps[1]) * axes[0].cells + steps[0];
        }
    }

    /// Returns how many reach the window, or -1 if they do not fit.
    template <bool NeedsIndices>
    DARTFIELD_RULE int gather(const space::BallList& list, Index bin, const space::Window& window,
                              BallColumns& columns) {
        int count = 0;
        if (!bins_.is_dense()) {
            const std::uint64_t first = bins_.link_starts[bin];
            count = copy<NeedsIndices>(list, bins_.links + first,
                                       bins_.link_starts[bin + 1] - first, 0);
        } else if (is_inner(bin)) {
            count = copy<NeedsIndices>(list, inner_links_.data(), space::Bins::dense_links, bin);
        } else {
            const space::Neighbours neighbours(bins_, bin);
            std::array<space::Link, space::Bins::dense_links> links;
            for (Index number = 0; number < links.size(); ++number)
                links[number] = neighbours[number];
            count = copy<NeedsIndices>(list, links.data(), links.size(), 0);
        }
        if (count < 0) return -1;

        int size = 0;
        for (int first = 0; first < count && size <= BallColumns::room; first += sieved * lanes)
            size = sieve<NeedsIndices>(first, count, window, columns, size);
        if (size > BallColumns::room) return -1;
        columns.end_at(size);
        return size;
    }

private:
    static constexpr int raw_room = 1024;
    /// Links and vectors at a time.
    static constexpr int copied = 7;
    static constexpr int sieved = 3;

    [[nodiscard]] DARTFIELD_RULE bool is_inner(Index bin) const {
        const space::BinId id = bins_.id(bin);
        bool is_inner = true;
        for (int axis = 0; axis < 3; ++axis)
            is_inner &= (id.at[axis] > 0) & (id.at[axis] + 1 < bins_.grid.axes[axis].cells);
        return is_inner;
    }

    template <bool NeedsIndices>
    DARTFIELD_RULE int copy(space::BallList list, const space::Link* links, std::size_t link_count,
                            Index base) {
        Index count = 0;
        for (std::size_t first = 0; first < link_count; first += copied) {
            std::array<space::Span, copied> spans;
            std::uint64_t total = count;
            DARTFIELD_UNROLL
            for (std::size_t turn = 0; turn < copied; ++turn) {
                const Index bin = base + links[std::min(first + turn, link_count - 1)].bin;
                spans[turn] = list.spans[first + turn < link_count ? bin : bins_.count];
                total += spans[turn].count;
            }
            if (total > raw_room) return -1;
            DARTFIELD_UNROLL
            for (std::size_t turn = 0; turn < copied; ++turn) {
                copy_span<NeedsIndices>(list, spans[turn],
                                        links[std::min(first + turn, link_count - 1)], count);
                count += spans[turn].count;
            }
        }
        return static_cast<int>(count);
    }

    template <bool NeedsIndices>
    DARTFIELD_RULE void copy_span(const space::BallList& list, space::Span span,
                                  const space::Link& link, Index to) {
        const Floats shift = repeated(link);
        Index from = span.begin;
        do {
            DARTFIELD_UNROLL
            for (int part = 0; part < Run; part += lanes / 4) {
                const Floats balls = VectorLanes::load(&(list.balls + from + part)->x) + shift;
                std::memcpy(&raw_[to] + part, &balls, sizeof balls);
            }
            DARTFIELD_UNROLL
            for (int part = 0; NeedsIndices && part < Run; part += 4) {
                const Four indices = Four{0, 1, 2, 3} + (from + part);
                std::memcpy(&raw_indices_[to] + part, &indices, sizeof indices);
                std::memcpy(&raw_ranks_[to] + part, list.ranks + from + part, sizeof(Four));
            }
            from += Run;
            to += Run;
        } while (__builtin_expect(from < span.end(), 0));
    }

    /// Adds those of a few vectors that reach the window, and returns the new size.
    template <bool NeedsIndices>
    DARTFIELD_RULE int sieve(int first, int count, const space::Window& window,
                             BallColumns& columns, int size) const {
        std::array<Balls<Floats>, sieved> balls;
        std::array<unsigned, sieved> near;
        DARTFIELD_UNROLL
        for (int turn = 0; turn < sieved; ++turn) {
            const int from = first + turn * lanes;
            balls[turn] = in_columns(&raw_[from]);
            near[turn] = window.reached_by<VectorLanes>(balls[turn]) &
                         VectorLanes::first(std::max(count - from, 0));
        }
        DARTFIELD_UNROLL
        for (int turn = 0; turn < sieved; ++turn) {
            VectorLanes::pack(&columns.xs[size], balls[turn].x, near[turn]);
            VectorLanes::pack(&columns.ys[size], balls[turn].y, near[turn]);
            VectorLanes::pack(&columns.zs[size], balls[turn].z, near[turn]);
            VectorLanes::pack(&columns.halves[size], balls[turn].half, near[turn]);
            if constexpr (NeedsIndices) {
                const int from = first + turn * lanes;
                VectorLanes::pack(&columns.indices[size], VectorLanes::load(&raw_indices_[from]),
                                  near[turn]);
                VectorLanes::pack(&columns.ranks[size], VectorLanes::load(&raw_ranks_[from]),
                                  near[turn]);
            }
            size += count_bits(near[turn]);
        }
        return size;
    }

    using Four = Index __attribute__((vector_size(16)));

    /// Its shift and a 0, over and over.
    DARTFIELD_RULE static Floats repeated(const space::Link& link) {
        Four words;
        std::memcpy(&words, &link, sizeof words);
        return repeated(words & Four{~0U, ~0U, ~0U, 0}, std::make_index_sequence<lanes>());
    }
    template <std::size_t... Lane>
    DARTFIELD_RULE static Floats repeated(Four words, std::index_sequence<Lane...> /*lanes*/) {
#ifdef __AVX512F__
        // Spelt out, since g++ would go through memory.
        return reinterpret_cast<Floats>(
            _mm512_maskz_broadcast_i32x4(0xffff, reinterpret_cast<__m128i>(words)));
#else
        return reinterpret_cast<Floats>(__builtin_shufflevector(words, words, (Lane % 4)...));
#endif
    }

    DARTFIELD_RULE static Balls<Floats> in_columns(const Ball* balls) {
        const auto part = [&](int index) { return VectorLanes::load(&balls[index * lanes / 4].x); };
        const auto [xz_low, yh_low] = unzipped(part(0), part(1), std::make_index_sequence<lanes>());
        const auto [xz_high, yh_high] =
            unzipped(part(2), part(3), std::make_index_sequence<lanes>());
        const auto [x, z] = unzipped(xz_low, xz_high, std::make_index_sequence<lanes>());
        const auto [y, half] = unzipped(yh_low, yh_high, std::make_index_sequence<lanes>());
        return {x, y, z, half};
    }

    /// The even lanes of two vectors, and their odd ones.
    template <std::size_t... Lane>
    DARTFIELD_RULE static std::array<Floats, 2> unzipped(Floats low, Floats high,
                                                         std::index_sequence<Lane...> /*lanes*/) {
        return {__builtin_shufflevector(low, high, (2 * Lane)...),
                __builtin_shufflevector(low, high, (2 * Lane + 1)...)};
    }

    const space::Bins& bins_;
    /// Those of a dense bin that touches no wall, with their bins counted from its own.
    std::array<space::Link, space::Bins::dense_links> inner_links_;
    alignas(64) std::array<Ball, raw_room + sieved * lanes + Run> raw_{};
    std::array<Index, raw_room + sieved * lanes + Run> raw_indices_;
    std::array<Index, raw_room + sieved * lanes + Run> raw_ranks_;
};

/// For `open_children` and `has_room`. Taking two vectors a turn spares a branch that is hard to
/// predict, where a test costs less than that.
template <bool IsTwoSided, int VectorsPerTurn>
struct GatheredPoints {
    using Lanes = VectorLanes;

    const BallColumns& columns;
    int size;
    space::Sides sides;

    template <typename Action>
    DARTFIELD_RULE void each(space::Pixel pixel, Action action) const {
        int first = 0;
        do {
            DARTFIELD_UNROLL
            for (int vector = 0; vector < VectorsPerTurn; ++vector, first += lanes)
                action(facing(pixel, first));
        } while (first < size);
    }

    [[nodiscard]] DARTFIELD_RULE Balls<Floats> facing(space::Pixel pixel, int first) const {
        Balls<Floats> balls = columns[first];
        if constexpr (IsTwoSided) {
            const Floats agreement = space::Sides::agreement(
                sides.normal(pixel), Lanes::load(&columns.normals[0][first]),
                Lanes::load(&columns.normals[1][first]), Lanes::load(&columns.normals[2][first]));
            balls.x = agreement < 0 ? far_away - Floats{} : balls.x;
        }
        return balls;
    }
};

}  // namespace dartfield::detail::cpu::DARTFIELD_ISA
