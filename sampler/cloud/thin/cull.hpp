// Finds the darts of a wave that no kept point rules out. Most of a cloud's time goes here.
//
// Eight points of a dart's own row rule out four darts in five, with no branch. Only the rest look
// at every row nearby. A core takes a run of darts through each step together, so that its waits
// for memory overlap. On a GPU a run is one dart.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "sampler/cloud/thin/row_table.hpp"
#include "sampler/cloud/thin/source.hpp"

namespace dartfield::detail::thinning {

/// For `for_each`, over the runs of a wave's list.
template <int Dimension, Index RunLength>
struct Cull {
    Source<Dimension> source;
    Wave wave;
    RowTable<Dimension> kept;
    /// A flag for each item of the list.
    std::uint8_t* survives;

    DARTFIELD_RULE void operator()(Index run) const {
        const Index first = run * RunLength;
        const Selection due = choose(std::min(RunLength, wave.length - first), [&](Index at) {
            survives[first + at] = 0;
            if (looks_ahead)
                prefetch(source.address(wave[std::min(first + at + RunLength, wave.length - 1)]));
            return wave.has(source.arrival(wave[first + at]));
        });

        PerDart<Query<Dimension>> queries;
        PerDart<Index> slots;
        for (Index at = 0; at < due.count; ++at) {
            queries[at] = kept.gauge.query(source.place(wave[first + due.chosen[at]]));
            slots[at] = kept.first_slot(queries[at], 0);
            prefetch(kept.starts + slots[at]);
        }
        for (Index at = 0; looks_ahead && at < due.count; ++at) {
            prefetch(kept.quad_at(slots[at]));
            prefetch(kept.quad_at(slots[at]) + 1);
        }
        const Selection left = choose(due.count, [&](Index at) {
            const Quad<Dimension>* const quads = kept.quad_at(slots[at]);
            const Query<Dimension>& query = queries[at];
            return !(least_lane(lesser(quads[0].squares(query), quads[1].squares(query))) <
                     query.near_square);
        });

        for (Index at = 0; looks_ahead && at < left.count; ++at)
            kept.prefetch_starts(queries[left.chosen[at]]);
        for (Index at = 0; looks_ahead && at < left.count; ++at)
            kept.prefetch_quads(queries[left.chosen[at]]);
        for (Index at = 0; at < left.count; ++at) {
            const Index item = first + due.chosen[left.chosen[at]];
            survives[item] = has_room(item, queries[left.chosen[at]]) ? 1 : 0;
        }
    }

private:
    static constexpr bool looks_ahead = RunLength > 1;

    template <typename Value>
    using PerDart = std::array<Value, RunLength>;

    struct Selection {
        PerDart<Index> chosen;
        Index count;
    };

    /// The numbers under `count` that pass a test. No branch or address waits for a test.
    template <typename Test>
    DARTFIELD_RULE static Selection choose(Index count, Test passes) {
        PerDart<bool> flags;
        for (Index at = 0; at < count; ++at) flags[at] = passes(at);
        Selection selection;
        Index length = 0;
        for (Index at = 0; at < count; ++at) {
            selection.chosen[length] = at;
            length += flags[at];
        }
        selection.count = length;
        return selection;
    }

    [[nodiscard]] DARTFIELD_RULE bool has_room(Index item, const Query<Dimension>& query) const {
        const float square = kept.least_square(query);
        const bool is_clear = square > query.far_square;
        if (is_clear != (square < query.near_square)) [[likely]]
            return is_clear;
        return !kept.visit_near(source.place(wave[item]), kept.count,
                                [](Index /*point*/) { return true; });
    }
};

}  // namespace dartfield::detail::thinning
