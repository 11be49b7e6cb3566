// Finds the darts of a wave that no kept point rules out. Nearly all of a cloud's time goes here.
#pragma once

#include "sampler/cloud/thin/row_table.hpp"
#include "sampler/cloud/thin/source.hpp"

namespace dartfield::detail::thinning {

template <int Dimension, int Length>
struct Cull {
    Source<Dimension> source;
    Wave wave;
    RowTable<Dimension> kept;
    std::uint8_t* survives;

    struct Suspect {
        Query<Dimension> query;
        Index item;
        Index link;
    };
    using Squares = typename Quad<Dimension>::Squares;

    DARTFIELD_RULE static Squares lesser(Squares a, const Squares& b) {
        DARTFIELD_UNROLL
        for (int lane = 0; lane < 4; ++lane) a[lane] = a[lane] < b[lane] ? a[lane] : b[lane];
        return a;
    }
    DARTFIELD_RULE static float least(const Squares& a) {
        return std::min(std::min(a[0], a[1]), std::min(a[2], a[3]));
    }

    DARTFIELD_RULE void operator()(Index run) const {
        std::array<Suspect, Length> all;
        std::array<Index, Length> order;
        int count = 0;
        const Index end = std::min((run + 1) * Length, wave.length);
        for (Index item = run * Length; item < end; ++item) {
            survives[item] = 0;
            order[count] = item;
            count += wave.has(source.arrival(wave[item]));
            prefetch(source.address(wave[std::min(item + Length, wave.length - 1)]));
        }
        for (int at = 0; at < count; ++at) {
            Suspect& s = all[at];
            s.item = order[at];
            s.query = kept.gauge.query(source.place(wave[s.item]));
            s.link = kept.own_slot(s.query);
            prefetch(kept.starts + s.link);
        }
        for (int at = 0; at < count; ++at) {
            Suspect& s = all[at];
            s.link = (std::max((kept.starts[s.link] + kept.starts[s.link + 1]) / 2, 2U) - 2) / 4;
            prefetch(kept.quads + s.link);
            prefetch(kept.quads + s.link + 1);
        }
        int left = 0;
        for (int at = 0; at < count; ++at) {
            const Suspect& s = all[at];
            order[left] = at;
            left += !s.query.is_surely_near(least(lesser(kept.quads[s.link].squares(s.query),
                                                         kept.quads[s.link + 1].squares(s.query))));
        }
        for (int at = 0; at < left; ++at)
            kept.visit_slots(all[order[at]].query,
                             [&](Index first, Index) { prefetch(kept.starts + first); });
        for (int at = 0; at < left; ++at)
            kept.visit_slots(all[order[at]].query, [&](Index first, Index) {
                prefetch(kept.quads + kept.starts[first] / 4);
                prefetch(kept.quads + kept.starts[first] / 4 + 1);
            });
        for (int at = 0; at < left; ++at) {
            const Suspect& s = all[order[at]];
            Squares squares{HUGE_VALF, HUGE_VALF, HUGE_VALF, HUGE_VALF};
            kept.visit_quads(s.query, [&](const Quad<Dimension>& quad) {
                squares = lesser(squares, quad.squares(s.query));
            });
            const float square = least(squares);
            bool is_clear = s.query.is_surely_far(square);
            if (is_clear == s.query.is_surely_near(square))
                is_clear = !kept.visit_near(source.place(wave[s.item]), s.query, UINT32_MAX,
                                            [](Index) { return true; });
            survives[s.item] = is_clear;
        }
    }
};

}  // namespace dartfield::detail::thinning
