// A finished set, before it is written out. A reader says what each point is. It supplies:
//
//     is_kept(pick)      false if a density thins it out, or it is outside an open window
//     place(pick)        as it is delivered
//     size(pick)         its radius, over the least
//     spacing(pick)      the same as the density asked for it, before grading
//     describe(pick, columns, index)     writes the columns that only its domain has
#pragma once

#include <cstdint>

#include "sampler/space/engine/solve.hpp"

namespace dartfield::detail::space {

struct alignas(16) Pick {
    Pixel site;
    Index bin;
    Index arrival;
};

/// Whether a point outlives thinning. A chance that only rounding has taken under 1 keeps them all.
DARTFIELD_RULE bool wins_thinning(std::uint64_t key, double chance) {
    return static_cast<int>(mix(~key) >> 34) * (0x1p-30 - 0x1p-48) < chance;
}

/// The points but for the fixed ones, bin by bin and then in order of arrival.
template <typename Executor>
Array<Pick> pick_points(Executor& executor, const PointStore& store, Index bin_count) {
    const BallList points = store.view();
    const Tally thrown = tally(
        executor, bin_count,
        [=] DARTFIELD_KERNEL(Index bin) {
            // Fixed points come first in their bin.
            const Span span = points.spans[bin];
            Index count = span.count;
            if (count == 0 || points.sites[span.begin] != no_site) return count;
            for (count = 0; points.sites[span.end() - 1 - count] != no_site;) ++count;
            return count;
        },
        4);
    Array<Pick> picks(executor, thrown.total);
    executor.for_each(
        bin_count,
        [=, starts = thrown.starts.data(), picks = picks.data()] DARTFIELD_KERNEL(Index bin) {
            Index point = points.spans[bin].end();
            for (std::uint64_t place = starts[bin + 1]; place > starts[bin];) {
                --point;
                picks[--place] = {points.sites[point], bin, points.ranks[point]};
            }
        },
        8);
    return picks;
}

template <typename Executor, typename Reader>
Array<Pick> kept_picks(Executor& executor, const Reader& reader, const Array<Pick>& picks) {
    return gather(executor, picks.data(),
                  select(
                      executor, picks.size(),
                      [=, picks = picks.data()] DARTFIELD_KERNEL(Index index) {
                          return reader.is_kept(picks[index]);
                      },
                      32));
}

}  // namespace dartfield::detail::space
