// The steps of a field on one core. Like the tile solver, it is compiled once for each instruction
// set, and everything in it is inlined or in that set's namespace.
#include "sampler/cpu/instruction_sets.hpp"
#include "sampler/cpu/vector_lanes.hpp"
#include "sampler/field/steps.hpp"

namespace dartfield::detail::cpu::DARTFIELD_ISA {
namespace {

template <LeafStep Step>
[[gnu::noinline, gnu::flatten]] void take_steps(const FieldRound& shared, Range<Index> leaves) {
    // A copy of its own, which no store to a list can be taken to change.
    const FieldRound state = shared;
    for (Index leaf = leaves.begin; leaf < leaves.end; ++leaf)
        take_step<Step, VectorLanes>(state, leaf);
}

}  // namespace

void step_leaves(LeafStep step, const FieldRound& state, Range<Index> leaves) {
    with_step(step, [&]<LeafStep Step>() { take_steps<Step>(state, leaves); });
}

}  // namespace dartfield::detail::cpu::DARTFIELD_ISA
