// Dart throwing on a cloud, in waves that each bring three times the darts of all before.
//
// A wave is culled by the points so far, and those of its darts that are left decide among
// themselves. A place that is crowded with darts has already had some, so however the cloud is
// clumped, few of those left are rivals. The waves change no result.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

#include "sampler/cloud/thin/cull.hpp"
#include "sampler/parallel/fates.hpp"

namespace dartfield::detail::thinning {

/// It is called with the share that is done, and may throw.
using Checkpoint = std::function<void(double)>;

/// For `decide`, on darts that are numbered in order of arrival.
template <int Dimension>
struct EarlierDarts {
    RowTable<Dimension> table;

    template <typename Action>
    DARTFIELD_RULE void operator()(Index dart, Action action) const {
        table.visit_near(table.darts[dart].place, dart, action);
    }
};

/// Everything is public because nvcc allows device lambdas only in public functions.
template <typename Executor, int Dimension>
struct Thinner {
    using Darts = Array<Dart<Dimension>>;

    Thinner(Executor& its_executor, const Source<Dimension>& its_source,
            const Bulk<Dimension>& its_bulk)
        : executor(its_executor), source(its_source), bulk(its_bulk) {}

    /// Once, for any number of radii.
    void list_waves() {
        constexpr Index first_wave_darts = 256;
        waves = {{0, UINT32_MAX, nullptr, static_cast<Index>(source.cloud.count)}};
        while (waves.back().length > first_wave_darts && waves.back().last > 0) {
            const Wave later = waves.back();
            const Index last = later.last / 4;
            Array<Index> list =
                select(executor, later.length, [=, source = source] DARTFIELD_KERNEL(Index item) {
                    return source.arrival(later[item]) <= last;
                });
            if (later.list != nullptr) list = gather(executor, later.list, list);
            waves.back().first = last + 1;
            waves.push_back({0, last, list.data(), static_cast<Index>(list.size())});
            lists.push_back(std::move(list));
        }
        std::ranges::reverse(waves);
    }

    /// The darts that are kept, in order of arrival.
    Darts throw_darts(double radius, const Checkpoint& checkpoint) {
        const Gauge<Dimension> gauge(radius, bulk);
        Darts kept;
        for (const Wave& wave : waves) {
            const Darts darts = in_order(wave, cull(gauge, kept, wave));
            if (darts.size() > 0) kept = joined(kept, darts, resolve(gauge, darts));
            checkpoint(static_cast<double>(wave.last) / UINT32_MAX);
        }
        return kept;
    }

    /// The items of the wave's list whose darts no kept point rules out.
    Array<Index> cull(const Gauge<Dimension>& gauge, const Darts& kept, const Wave& wave) {
        // Then no dart has arrived yet, and the list has just this wave.
        if (kept.size() == 0)
            return select(executor, wave.length,
                          [] DARTFIELD_KERNEL(Index /*item*/) { return true; });

        constexpr Index run_length = Executor::is_device ? 1 : 128;
        const SortedDarts<Dimension> sorted = sort_into_rows(executor, gauge, kept);
        const Array<std::uint8_t> survives(executor, wave.length);
        executor.for_each((wave.length + run_length - 1) / run_length,
                          Cull<Dimension, run_length>{source, wave, sorted.table, survives.data()},
                          4 * run_length);
        return executor.flagged(survives.data(), wave.length);
    }

    /// The darts of some rising items, in order of arrival. A core then finds each dart's rivals
    /// decided.
    Darts in_order(const Wave& wave, Array<Index> items) {
        if (items.size() == 0) return {};
        Array<std::uint64_t> arrivals(executor, items.size());
        executor.for_each(items.size(), [=, source = source, items = items.data(),
                                         arrivals = arrivals.data()] DARTFIELD_KERNEL(Index at) {
            items[at] = wave[items[at]];
            arrivals[at] = source.arrival(items[at]);
        });
        executor.sort(arrivals, items, static_cast<int>(std::bit_width(wave.last)));
        Darts darts(executor, items.size());
        executor.for_each(
            items.size(),
            [source = source, indices = items.data(), darts = darts.data()] DARTFIELD_KERNEL(
                Index at) { darts[at] = {source.place(indices[at]), indices[at]}; },
            4);
        return darts;
    }

    /// The numbers of the darts that no earlier one of them rules out.
    Array<Index> resolve(const Gauge<Dimension>& gauge, const Darts& darts) {
        const SortedDarts<Dimension> sorted = sort_into_rows(executor, gauge, darts);
        const Array<Fate> fates(executor, darts.size());
        set_all(executor, fates.data(), darts.size(), Fate::open);
        const auto wins = [rivals = EarlierDarts<Dimension>{sorted.table},
                           fates = fates.data()] DARTFIELD_KERNEL(Index dart) {
            if (!Executor::is_device) rivals.table.prefetch_after(dart);
            return decide(dart, fates, rivals) == Fate::kept;
        };
        return select(executor, darts.size(), wins, 32);
    }

    Darts joined(const Darts& kept, const Darts& darts, const Array<Index>& winners) {
        Darts all(executor, kept.size() + winners.size());
        executor.for_each(all.size(), [all = all.data(), count = kept.size(), kept = kept.data(),
                                       darts = darts.data(),
                                       winners = winners.data()] DARTFIELD_KERNEL(Index at) {
            all[at] = at < count ? kept[at] : darts[winners[at - count]];
        });
        return all;
    }

    Executor& executor;
    Source<Dimension> source;
    Bulk<Dimension> bulk;
    /// Earliest first. Each one's list has the darts of those before it too.
    std::vector<Wave> waves;
    std::vector<Array<Index>> lists;
};

}  // namespace dartfield::detail::thinning
