// The steps of a round of a field, by name, for an executor to run on every open leaf.
#pragma once

#include <cstdint>

#include "sampler/field/list.hpp"
#include "sampler/field/refine.hpp"
#include "sampler/field/resolve.hpp"

namespace dartfield::detail {

template <LeafStep Step, typename Lanes>
DARTFIELD_RULE void take_step(const FieldRound& state, Index leaf) {
    if constexpr (Step == LeafStep::refine) refine_leaf<Lanes>(state, leaf);
    if constexpr (Step == LeafStep::list) list_leaf(state, leaf);
    if constexpr (Step == LeafStep::find_rivals) find_rivals<Lanes>(state, leaf);
    if constexpr (Step == LeafStep::keep_winners) keep_winners(state, leaf);
}

/// Calls `action.template operator()<step>()`.
template <typename Action>
void with_step(LeafStep step, Action action) {
    if (step == LeafStep::refine) action.template operator()<LeafStep::refine>();
    if (step == LeafStep::list) action.template operator()<LeafStep::list>();
    if (step == LeafStep::find_rivals) action.template operator()<LeafStep::find_rivals>();
    if (step == LeafStep::keep_winners) action.template operator()<LeafStep::keep_winners>();
}

}  // namespace dartfield::detail
