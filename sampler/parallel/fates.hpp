// Decides a round's darts in parallel, with the result of taking them in order of arrival.
//
// A dart is kept if every earlier dart that it conflicts with is dead. Rather than wait for those,
// a thread decides them itself. Threads that decide the same dart agree, so nothing is locked and
// one pass settles the round. Chains are short, since each step is to an earlier arrival.
#pragma once

#include <array>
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
        visit_rivals(current, [&](Index rival) DARTFIELD_INLINED {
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

/// The earlier darts that one conflicts with. If it has more, they are sought again.
struct alignas(32) Rivals {
    static constexpr Index room = 7;

    std::uint16_t count;
    bool has_more;
    std::array<Index, room> darts;
};

/// One dart's list, for a GPU's thread. `scan` is as `visit_rivals` is for `decide`.
template <typename Scan>
DARTFIELD_RULE void list_rivals(Index dart, Fate* fates, Rivals* lists, Scan scan) {
    Rivals rivals{};
    scan(dart, [&](Index rival) DARTFIELD_INLINED {
        rivals.has_more = rivals.count == Rivals::room;
        if (rivals.has_more) return true;
        // Shifted in, so that the list can stay in registers.
        DARTFIELD_UNROLL
        for (int index = Rivals::room - 1; index > 0; --index)
            rivals.darts[index] = rivals.darts[index - 1];
        rivals.darts[0] = rival;
        ++rivals.count;
        return false;
    });
    lists[dart] = rivals;
    fates[dart] = rivals.count == 0 ? Fate::kept : Fate::open;
}

/// `decide`, for darts whose rivals have been listed.
template <typename Scan>
DARTFIELD_RULE Fate decide_listed(Index dart, Fate* fates, const Rivals* lists, Scan scan) {
    const Fate fate = load_shared(fates[dart]);
    if (fate != Fate::open) return fate;
    return decide(dart, fates, [&](Index current, auto action) DARTFIELD_INLINED {
        const Rivals& rivals = lists[current];
        for (Index index = 0; index < rivals.count; ++index) {
            if (action(rivals.darts[index])) return;
        }
        if (rivals.has_more) scan(current, action);
    });
}

}  // namespace dartfield::detail
