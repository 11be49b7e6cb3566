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

void list_rivals_among(const SpaceRound& state, Index dart, const BallColumns& columns, int size) {
    std::array<Index, Rivals::room + 1> found{};
    Index count = 0;
    const Ball own = state.darts.balls[dart];
    for (int block = 0; block < size; block += 64) {
        std::uint64_t overlaps = 0;
        for (int first = block; first < std::min(size, block + 64); first += lanes) {
            const unsigned some = sign_bits(VectorLanes::bits_of(clearance(own, columns[first])));
            overlaps |= std::uint64_t{some} << (first - block);
        }
        for (; overlaps != 0; overlaps &= overlaps - 1) {
            const Index other = columns.indices[block + lowest_bit(overlaps)];
            found[std::min(count, Index{Rivals::room})] = other;
            count += Index{is_rival(state, dart, other)};
        }
    }
    Rivals& rivals = state.rivals[dart];
    rivals.count = static_cast<std::uint16_t>(std::min(count, Index{Rivals::room}));
    rivals.has_more = size < 0 || count > Rivals::room;
    std::copy_n(found.begin(), Rivals::room, rivals.darts.begin());
    state.fates[dart] = count == 0 && size >= 0 ? Fate::kept : Fate::open;
}

void refine_cubes(const SpaceRound& state, const space::Cubes& source, Range<Index> numbers) {
    refine<space::Cubes, false>(state, source, numbers);
}

void refine_squares(const SpaceRound& state, const space::Squares& source, Range<Index> numbers) {
    if (state.sides.are_apart()) return refine<space::Squares, true>(state, source, numbers);
    refine<space::Squares, false>(state, source, numbers);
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
        for (Index dart = own.begin; dart < own.end(); ++dart)
            window = window + space::Window::at(state.darts.balls[dart]);
        const int size = gatherer.gather<true>(state.darts, bin, window, columns);
        for (Index dart = own.begin; dart < own.end(); ++dart)
            list_rivals_among(state, dart, columns, size);
    }
}

}  // namespace

const BinSteps bin_steps{refine_cubes, refine_squares, find_rivals_in};

}  // namespace dartfield::detail::cpu::DARTFIELD_ISA
