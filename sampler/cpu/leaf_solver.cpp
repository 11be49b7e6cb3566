// The steps of a field on one core, a leaf at a time. Like the tile solver, it is compiled once for
// each instruction set, and everything in it is inlined or in that set's namespace.
#include <algorithm>
#include <array>

#include "sampler/cpu/instruction_sets.hpp"
#include "sampler/cpu/leaf_refiner.hpp"
#include "sampler/field/rivals.hpp"

namespace dartfield::detail::cpu::DARTFIELD_ISA {
namespace {

using Lanes = VectorLanes;

/// Asks for the part of the field that a leaf is about to read.
void prefetch_field(const FieldRound& state, const Node& leaf) {
    const Field& field = state.field;
    const TreeGrid& grid = state.tree.grid;
    const double across = 1U << leaf.level;
    const int left = field.stretch.texel(0, grid.exact_coordinate(leaf, 0, 0.5 * across));
    const int bottom = field.stretch.texel(1, grid.exact_coordinate(leaf, 1, 0));
    const int top =
        std::min(field.stretch.texel(1, grid.exact_coordinate(leaf, 1, across)) + 1, bottom + 12);
    for (int row = bottom; row <= top; ++row)
        __builtin_prefetch(field.values + (static_cast<std::size_t>(row) * field.count(0) + left));
}

void prefetch_points(const FieldRound& state, Index leaf) {
    const Tree& tree = state.tree;
    const std::uint64_t end = std::min(tree.link_starts[leaf + 1], tree.link_starts[leaf] + 16);
    for (std::uint64_t link = tree.link_starts[leaf]; link < end; ++link) {
        const Index other = tree.links[link].node();
        __builtin_prefetch(tree.nodes + other);
        __builtin_prefetch(state.points.offsets + other * leaf_slots);
        __builtin_prefetch(state.points.half_radii + other * leaf_slots);
    }
}

void list_pixels_and_darts(const FieldRound& state, Index number) {
    list_leaf(state, number);
    const OpenLeaf open = state.parents.leaves[number];
    const LeafFrame frame = LeafFrame::of(state, open.leaf);
    const int side = state.round.pixel_side();
    const Index pixel_end = state.yields[number + 1].pixels;
    Index pixel = state.yields[number].pixels;
    Index dart = state.yields[number].darts;
    for (Index first = open.pixels.begin; first < open.pixels.end; first += 64) {
        std::uint64_t have_darts = 0;
        for (Index parent = first; parent < std::min(first + 64, open.pixels.end); ++parent) {
            const Offset corner = state.parents.pixels[parent];
            const Verdict verdict = state.verdicts[parent];
            have_darts |= std::uint64_t{verdict > 15} << (parent - first);
            // Without a branch on the verdict: a child that is not open is overwritten.
            DARTFIELD_UNROLL
            for (int child = 0; child < 4; ++child) {
                if (pixel < pixel_end)
                    state.children.pixels[pixel] = child_corner(corner, child, side);
                pixel += static_cast<Index>(verdict >> child & 1);
            }
        }
        // One loop over the darts of all of them, for the same reason.
        for (Verdict done = 15; have_darts != 0; ++dart) {
            const Index parent = first + lowest_bit(have_darts);
            const Verdict left = state.verdicts[parent] & ~done;
            Leaf(state, frame).list_dart(state.parents.pixels[parent], lowest_bit(left), dart);
            const bool is_last = (left & (left - 1)) == 0;
            done = (left ^ (left - 1)) >> (is_last ? 63 : 0) | 15;
            have_darts &= have_darts - is_last;
        }
    }
    for (Index first = state.yields[number].darts; first < dart; first += lanes) {
        // A whole vector would reach into darts that another thread may be writing.
        const auto count = static_cast<int>(std::min(dart - first, Index{lanes}));
        const auto sites = Lanes::copy_first(state.darts.offsets + first, count);
        Lanes::store_first(state.darts.half_radii + first,
                           Leaf(state, frame).half_radii_at<Lanes>(sites.data(), count), count);
    }
}

void find_rivals(const FieldRound& state, Index leaf) {
    const Range<Index> own = state.tree.nodes[leaf].darts;
    if (own.size() == 0) return;
    const Span2 pitch = state.tree.grid.pitch(state.tree.nodes[leaf]);
    float widest = 0;
    for (Index dart = own.begin; dart < own.end; ++dart)
        widest = std::max(widest, state.darts.half_radii[dart]);

    DiskColumns list;
    DiskColumns::Column<Index> ranks;
    DiskColumns::Column<Index> indices;
    int size = 0;
    const Window window =
        Window::around(SiteBounds::of(state.darts.offsets, own), 1, pitch, widest);
    const bool is_crowded = scan_neighbours<Lanes, DartsOf>(
        state.tree, state.darts, leaf, window, [&](const SomeSites<Lanes>& some) {
            Lanes::pack(&ranks[size], Lanes::load(state.ranks + some.first), some.real);
            Lanes::pack(&indices[size], Lanes::counting_from(static_cast<int>(some.first)),
                        some.real);
            size = list.append(size, some);
            return size > DiskColumns::room;
        });

    for (Index dart = own.begin; dart < own.end; ++dart) {
        const Contender contender(state, dart, pitch);
        std::array<Index, Rivals::room + lanes> found{};
        Index count = 0;
        for (int first = 0; first < std::min(size, int{DiskColumns::room}); first += lanes) {
            const SomeSites<Lanes> some{Lanes::load(&list.xs[first]), Lanes::load(&list.ys[first]),
                                        Lanes::load(&list.half_radii[first]), 0,
                                        Lanes::first(size - first)};
            const Ints theirs = Lanes::load(&indices[first]);
            const unsigned earlier =
                contender.rivals_among<Lanes>(some, Lanes::load(&ranks[first]), theirs);
            Lanes::pack(&found[std::min(count, Index{Rivals::room})], theirs, earlier);
            count += count_bits(earlier);
        }
        Rivals& rivals = state.rivals[dart];
        rivals.count = static_cast<std::uint16_t>(std::min(count, Index{Rivals::room}));
        rivals.has_more = is_crowded || count > Rivals::room;
        DARTFIELD_UNROLL
        for (Index index = 0; index < Rivals::room; ++index) rivals.darts[index] = found[index];
        state.fates[dart] = count == 0 && !is_crowded ? Fate::kept : Fate::open;
    }
}

template <LeafStep Step>
[[gnu::noinline, gnu::flatten]] void take_steps(const FieldRound& shared, Range<Index> numbers) {
    // A copy of its own, which no store to a list can be taken to change.
    const FieldRound state = shared;
    for (Index number = numbers.begin; number < numbers.end; ++number) {
        if constexpr (Step == LeafStep::refine || Step == LeafStep::list) {
            const auto ahead = [&](Index leaves) {
                return state.parents.leaves[std::min(number + leaves, numbers.end - 1)].leaf;
            };
            __builtin_prefetch(state.tree.nodes + ahead(4));
            prefetch_field(state, state.tree.nodes[ahead(1)]);
            if (Step == LeafStep::refine) {
                __builtin_prefetch(state.tree.link_starts + ahead(6));
                __builtin_prefetch(state.tree.links + state.tree.link_starts[ahead(3)]);
                prefetch_points(state, ahead(1));
            }
        }
        if constexpr (Step == LeafStep::refine)
            state.yields[number] = LeafRefiner(state, state.parents.leaves[number]).refine();
        if constexpr (Step == LeafStep::list) list_pixels_and_darts(state, number);
        if constexpr (Step == LeafStep::find_rivals)
            find_rivals(state, state.children.leaves[number].leaf);
        if constexpr (Step == LeafStep::keep_winners) {
            keep_winners(state, state.children.leaves[number].leaf,
                         [&](Index dart) { return fate_of(state, dart); });
        }
    }
}

}  // namespace

void step_leaves(LeafStep step, const FieldRound& state, Range<Index> numbers) {
    if (step == LeafStep::refine) take_steps<LeafStep::refine>(state, numbers);
    if (step == LeafStep::list) take_steps<LeafStep::list>(state, numbers);
    if (step == LeafStep::find_rivals) take_steps<LeafStep::find_rivals>(state, numbers);
    if (step == LeafStep::keep_winners) take_steps<LeafStep::keep_winners>(state, numbers);
}

}  // namespace dartfield::detail::cpu::DARTFIELD_ISA
