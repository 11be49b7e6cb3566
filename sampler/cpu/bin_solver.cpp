// The steps of a round in space, on one core. Like the tile solver, it is compiled once for each
// instruction set, and everything in it is inlined or in that set's namespace.
#include <algorithm>
#include <array>

#include "sampler/cpu/bin_refiner.hpp"
#include "sampler/cpu/instruction_sets.hpp"
#include "sampler/space/domains/cubes.hpp"
#include "sampler/space/domains/squares.hpp"

namespace dartfield::detail::cpu::DARTFIELD_ISA {
namespace {

using space::SpaceRound;

template <typename Source, bool IsTwoSided>
[[gnu::noinline, gnu::flatten]] void refine(const SpaceRound& shared, const Source& source,
                                            Range<Index> numbers) {
    // A copy of its own, which no store to a list can be taken to change.
    const SpaceRound state = shared;
    BinRefiner<Source, IsTwoSided> refiner(state, source);
    for (Index first = numbers.begin; first < numbers.end; first += space::group_bins)
        refiner.refine(first,
                       static_cast<int>(std::min<Index>(numbers.end - first, space::group_bins)));
}

/// Returns false, having done nothing, unless ranks alone tell which overlapping darts are rivals.
bool list_rivals_by_rank(const SpaceRound& state, Index dart, const BallColumns& columns,
                         int size) {
    using Ranks = Index __attribute__((vector_size(sizeof(Ints))));
    const Ball own = state.darts.balls[dart];
    const Index own_rank = state.darts.ranks[dart];
    std::array<Index, BallColumns::room + 2 * lanes> found;
    int count = 0;
    int ties = 0;
    for (int first = 0; first < size; first += lanes) {
        const Ints overlaps = VectorLanes::bits_of(clearance(own, columns[first]));
        const auto ranks = reinterpret_cast<Ranks>(VectorLanes::load(&columns.ranks[first]));
        const unsigned earlier = sign_bits(overlaps & (ranks < own_rank));
        VectorLanes::pack(&found[count], VectorLanes::load(&columns.indices[first]), earlier);
        count += count_bits(earlier);
        ties += count_bits(sign_bits(overlaps & (ranks == own_rank)));
    }
    // A dart ties with itself.
    if (ties != 1) return false;
    Rivals& rivals = state.rivals[dart];
    rivals.count = static_cast<std::uint16_t>(std::min<int>(count, Rivals::room));
    rivals.has_more = count > int{Rivals::room};
    std::memcpy(&rivals.darts, found.data(), sizeof rivals.darts);
    state.fates[dart] = count == 0 ? Fate::kept : Fate::open;
    return true;
}

/// `size` is as `BallGatherer::gather` gives it.
[[gnu::noinline, gnu::flatten]] void list_rivals_one_by_one(const SpaceRound& state, Index dart,
                                                            const BallColumns& columns, int size) {
    const Ball own = state.darts.balls[dart];
    list_rivals(dart, state.fates, state.rivals, [&](Index /*dart*/, auto action) {
        if (size < 0) return space::ScanRivals{state}(dart, action);
        for (int first = 0; first < size; first += lanes) {
            for (unsigned left = sign_bits(VectorLanes::bits_of(clearance(own, columns[first])));
                 left != 0; left &= left - 1) {
                const Index other = columns.indices[first + lowest_bit(left)];
                if (is_rival(state, dart, other) && action(other)) return;
            }
        }
    });
}

void refine_cubes(const SpaceRound& state, const space::Cubes& source, Range<Index> numbers) {
    refine<space::Cubes, false>(state, source, numbers);
}

void refine_squares(const SpaceRound& state, const space::Squares& source, Range<Index> numbers) {
    const auto step =
        state.sides.are_apart() ? refine<space::Squares, true> : refine<space::Squares, false>;
    step(state, source, numbers);
}

[[gnu::flatten]] void find_rivals_in(const SpaceRound& shared, Range<Index> numbers) {
    const SpaceRound state = shared;
    BallGatherer<4> gatherer(state.bins);
    BallColumns columns;
    for (Index number = numbers.begin; number < numbers.end; ++number) {
        const Index bin = state.children.bins[number].bin;
        const space::Span own = state.darts.spans[bin];
        if (own.count == 0) continue;
        space::Window window;
        for (Index dart = own.begin; dart < own.end(); ++dart) {
            const Ball ball = state.darts.balls[dart];
            if (!is_banished(ball)) window = window + space::Window::at(ball);
        }
        const int size = gatherer.gather<true>(state.darts, bin, window, columns);
        for (Index dart = own.begin; dart < own.end(); ++dart) {
            if (is_banished(state.darts.balls[dart])) {
                state.fates[dart] = Fate::dead;
            } else if (state.sides.are_apart() ||
                       !list_rivals_by_rank(state, dart, columns, size)) {
                list_rivals_one_by_one(state, dart, columns, size);
            }
        }
    }
}

}  // namespace

const BinSteps bin_steps{refine_cubes, refine_squares, find_rivals_in};

}  // namespace dartfield::detail::cpu::DARTFIELD_ISA
