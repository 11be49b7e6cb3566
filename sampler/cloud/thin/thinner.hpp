// Dart throwing on a cloud, in waves that each bring four times the darts of all before.
#pragma once

#include <functional>
#include <vector>

#include "sampler/cloud/thin/cull.hpp"
#include "sampler/parallel/fates.hpp"

namespace dartfield::detail::thinning {

/// For `decide`, on darts that are numbered in order of arrival.
template <int Dimension>
struct Rivals {
    RowTable<Dimension> table;

    template <typename Action>
    DARTFIELD_RULE void operator()(Index dart, Action action) const {
        const Place<Dimension>& place = table.darts[dart].place;
        table.visit_near(place, table.gauge.query(place), dart, action);
    }
};

/// Everything is public because nvcc allows device lambdas only in public functions.
template <typename Executor, int Dimension>
struct Thinner {
    using Darts = Array<Dart<Dimension>>;
    static constexpr int run_length = Executor::is_device ? 1 : TUNE_RUN;

    Thinner(Executor& its_executor, const Source<Dimension>& its_source,
            const Place<Dimension>& its_origin)
        : executor(its_executor), source(its_source), origin(its_origin) {}

    void list_waves() {
        waves = {{0, UINT32_MAX, nullptr, static_cast<Index>(source.cloud.count)}};
        while (waves.back().length > 256 && waves.back().last >> TUNE_GROWTH > 0) {
            const Wave wave = waves.back();
            const Index last = wave.last >> TUNE_GROWTH;
            Array<Index> list =
                select(executor, wave.length, [=, source = source] DARTFIELD_KERNEL(Index item) {
                    return source.arrival(wave[item]) <= last;
                });
            if (wave.list != nullptr) list = gather(executor, wave.list, list);
            waves.back().first = last + 1;
            waves.push_back({0, last, list.data(), static_cast<Index>(list.size())});
            lists.push_back(std::move(list));
        }
        std::ranges::reverse(waves);
    }

    /// The darts that are kept, in order of arrival.
    Darts throw_darts(double radius, const std::function<void(double)>& checkpoint) {
        const Gauge<Dimension> gauge(radius, origin);
        Darts kept;
        for (const Wave& wave : waves) {
            const Darts darts = in_order(wave, cull(gauge, kept, wave));
            if (darts.size() > 0) kept = joined(kept, darts, resolve(gauge, darts));
            checkpoint(static_cast<double>(wave.last) / UINT32_MAX);
        }
        return kept;
    }

    Array<Index> cull(const Gauge<Dimension>& gauge, const Darts& kept, const Wave& wave) {
        if (kept.size() == 0)
            return select(executor, wave.length, [] DARTFIELD_KERNEL(Index) { return true; });
        const IndexedDarts<Dimension> indexed = index_darts(executor, gauge, kept);
        const Array<std::uint8_t> survives(executor, wave.length);
        executor.for_each((wave.length + run_length - 1) / run_length,
                          Cull<Dimension, run_length>{source, wave, indexed.table, survives.data()},
                          4 * run_length);
        return executor.flagged(survives.data(), wave.length);
    }

    Darts in_order(const Wave& wave, Array<Index> items) {
        Array<std::uint64_t> keys(executor, items.size());
        executor.for_each(items.size(), [=, source = source, items = items.data(),
                                         keys = keys.data()] DARTFIELD_KERNEL(Index at) {
            items[at] = wave[items[at]];
            keys[at] = source.arrival(items[at]);
        });
        executor.sort(keys, items, std::bit_width(wave.last));
        Darts darts(executor, items.size());
        executor.for_each(
            items.size(),
            [source = source, indices = items.data(), darts = darts.data()] DARTFIELD_KERNEL(
                Index at) { darts[at] = {source.place(indices[at]), indices[at]}; },
            4);
        return darts;
    }

    Array<Index> resolve(const Gauge<Dimension>& gauge, const Darts& darts) {
        const IndexedDarts<Dimension> indexed = index_darts(executor, gauge, darts);
        const Array<Fate> fates(executor, darts.size());
        set_all(executor, fates.data(), darts.size(), Fate::open);
        return select(
            executor, darts.size(),
            [rivals = Rivals<Dimension>{indexed.table}, fates = fates.data()] DARTFIELD_KERNEL(
                Index dart) { return decide(dart, fates, rivals) == Fate::kept; },
            32);
    }

    Darts joined(const Darts& kept, const Darts& darts, const Array<Index>& winners) {
        Darts all(executor, kept.size() + winners.size());
        executor.for_each(all.size(), [all = all.data(), kept = kept.data(), count = kept.size(),
                                       darts = darts.data(),
                                       winners = winners.data()] DARTFIELD_KERNEL(Index at) {
            all[at] = at < count ? kept[at] : darts[winners[at - count]];
        });
        return all;
    }

    Executor& executor;
    Source<Dimension> source;
    Place<Dimension> origin;
    std::vector<Wave> waves;
    std::vector<Array<Index>> lists;
};

}  // namespace dartfield::detail::thinning
