// Decides a round's darts in parallel, with the result of taking them in order of arrival.
//
// A dart is kept if every earlier dart that it conflicts with is dead. Rather than wait for those,
// a thread decides them itself. Threads that decide the same dart agree, so nothing is locked and
// one pass settles the round. Chains are short, since each step is to an earlier arrival.
#pragma once

#include <cstdint>

#include "sampler/parallel/algorithms.hpp"

namespace dartfield::detail {

enum class Fate : std::uint8_t { open, kept, dead };

/// `visit_rivals(dart, action)` calls `action(rival)` for each earlier dart that conflicts with
/// `dart`, until one returns true.
template <typename VisitRivals>
DARTFIELD_RULE Fate decide(Index dart, Fate* fates, VisitRivals visit_rivals) {
    for (Index current = dart;;) {
        Fate fate = Fate::kept;
        Index awaited = current;
        visit_rivals(current, [&](Index rival) {
            const Fate theirs = load_shared(fates[rival]);
            if (theirs == Fate::open) awaited = rival;
            if (theirs == Fate::kept) fate = Fate::dead;
            return theirs == Fate::kept;
        });
        if (fate == Fate::kept && awaited != current) {
            current = awaited;
            continue;
        }
        store_shared(fates[current], fate);
        if (current == dart) return fate;
        current = dart;  // Starting over costs less than a stack would.
    }
}

}  // namespace dartfield::detail
