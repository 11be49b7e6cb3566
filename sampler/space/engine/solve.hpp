// Throws darts until no more fit: the engine's loop, in space.
//
// Each backend supplies two steps, in this namespace:
//
//     refine_bins(executor, state, source)      splits the parents, lists the children that are
//                                               open, and lists their darts that have room
//     find_rivals(executor, state, totals)      fills `rivals` and `fates`; banished darts die
#pragma once

#include <algorithm>
#include <bit>
#include <functional>
#include <optional>
#include <utility>

#include "dartfield/error.hpp"
#include "sampler/space/engine/round.hpp"
#include "sampler/text.hpp"

namespace dartfield::detail::space {

/// A vector of balls may be loaded from the last one of a list.
inline constexpr std::size_t ball_slack = 8;

struct BallStorage {
    Array<Ball> balls;
    Array<Pixel> sites;
    Array<Index> ranks;

    BallStorage() = default;
    BallStorage(Pool& pool, std::size_t room)
        : balls(pool, room + ball_slack), sites(pool, room), ranks(pool, room) {}

    [[nodiscard]] std::size_t room() const { return sites.size(); }
    [[nodiscard]] BallList view(Span* spans) const {
        return {spans, balls.data(), sites.data(), ranks.data()};
    }
};

/// A bin that gains points moves to the end of the list, so no bin needs a limit or spare room.
struct PointStore {
    Array<Span> spans;
    BallStorage list;
    std::size_t used = 0;

    [[nodiscard]] BallList view() const { return list.view(spans.data()); }
};

struct EmptyListStorage {
    Array<OpenBin> bins;
    Array<Pixel> pixels;

    [[nodiscard]] EmptyList view() const { return {bins.data(), pixels.data()}; }
};

/// Throws `InvalidRequest` unless an `Index` can number so many.
inline std::size_t checked_length(std::uint64_t length) {
    if (length < UINT32_MAX - 64) return length;
    throw InvalidRequest("the request needs a list of " + rough_text(static_cast<double>(length)) +
                         " entries, more than can be numbered: ask for fewer points");
}

template <typename Executor>
void make_room(Executor& executor, PointStore& points, std::uint64_t more) {
    const std::size_t needed = checked_length(points.used + more);
    if (needed <= points.list.room()) return;
    BallStorage larger(executor, std::min<std::size_t>(2 * needed, UINT32_MAX));
    executor.copy(larger.balls.data(), points.list.balls.data(), points.used * sizeof(Ball));
    executor.copy(larger.sites.data(), points.list.sites.data(), points.used * sizeof(Pixel));
    executor.copy(larger.ranks.data(), points.list.ranks.data(), points.used * sizeof(Index));
    points.list = std::move(larger);
}

/// Writes a bin's points at `place`, and after them its kept darts in order of arrival.
DARTFIELD_RULE void move_in_winners(const SpaceRound& state, Index bin, Index place) {
    const BallList& points = state.points;
    const auto copy = [&](const BallList& list, Index from, Index to, Index rank) {
        points.balls[to] = list.balls[from];
        points.sites[to] = list.sites[from];
        points.ranks[to] = rank;
    };
    const Span old = points.spans[bin];
    for (Index point = 0; point < old.count; ++point)
        copy(points, old.begin + point, place + point, points.ranks[old.begin + point]);

    const Span darts = state.darts.spans[bin];
    Index count = old.count;
    for (Index dart = darts.begin; dart < darts.end(); ++dart) {
        if (state.fates[dart] != Fate::kept) continue;
        Index slot = place + old.count;
        for (Index other = darts.begin; other < darts.end(); ++other)
            slot += Index{state.fates[other] == Fate::kept} & Index{is_earlier(state, other, dart)};
        copy(state.darts, dart, slot,
             static_cast<Index>(state.round.index()) << 28 | state.darts.ranks[dart] >> 4);
        ++count;
    }
    points.spans[bin] = {place, count};
}

/// Decides the darts, keeps the winners, and leaves every bin's span of darts empty again.
template <typename Executor>
void keep_winners(Executor& executor, SpaceRound state, const Totals& totals, PointStore& points) {
    const Array<Rivals> rivals(executor, totals.darts);
    const Array<Fate> all_fates(executor, totals.darts);
    state.rivals = rivals.data();
    state.fates = all_fates.data();
    find_rivals(executor, state, totals);
    executor.for_each(
        totals.darts,
        [=] DARTFIELD_KERNEL(Index dart) {
            decide_listed(dart, state.fates, state.rivals, ScanRivals{state});
        },
        8);
    const OpenBin* const open = state.children.bins;
    const Tally moved = tally(
        executor, totals.bins,
        [=, dart_spans = state.darts.spans, fates = state.fates,
         point_spans = state.points.spans] DARTFIELD_KERNEL(Index number) {
            const Span darts = dart_spans[open[number].bin];
            Index winners = 0;
            for (Index dart = darts.begin; dart < darts.end(); ++dart)
                winners += Index{fates[dart] == Fate::kept};
            return winners == 0 ? 0 : winners + point_spans[open[number].bin].count;
        },
        4);
    make_room(executor, points, moved.total);
    state.points = points.view();
    executor.for_each(
        totals.bins,
        [=, starts = moved.starts.data(), used = points.used] DARTFIELD_KERNEL(Index number) {
            if (starts[number + 1] > starts[number])
                move_in_winners(state, open[number].bin, static_cast<Index>(used + starts[number]));
            state.darts.spans[open[number].bin] = {};
        },
        16);
    points.used += moved.total;
}

/// What a round's first step writes.
struct Yield {
    Totals totals;
    EmptyListStorage children;
    BallStorage darts;
    Array<Index> dart_bins;
};

/// Children for each parent in rounds 1 to 3, while few points cover anything. A list that needs
/// more is written twice. From then on it about halves each round.
using Swell = std::array<double, 3>;

inline Totals likely_room(const SpaceRound& state, std::size_t parents, const Swell& swell) {
    const int round = state.round.index();
    if (round == 0) return {state.parent_bins, parents, parents + parents / 32 + 4096};
    const double ratio = round <= 3 ? swell[round - 1] : 0.75;
    const std::uint64_t pixels = std::min<std::uint64_t>(
        8 * parents, static_cast<std::uint64_t>(ratio * static_cast<double>(parents)) + 16384);
    return {state.parent_bins, pixels, pixels / (round == 1 ? 3 : 6) + 4096};
}

/// Takes the first step, and points `state` at what it wrote.
template <typename Executor, typename Source>
Yield refine(Executor& executor, SpaceRound& state, const Source& source, std::size_t parents,
             const Swell& swell) {
    const Array<std::uint8_t> masks(executor, parents);
    const Array<Totals> used(executor, 1);
    state.masks = masks.data();
    state.used = used.data();
    for (state.room = likely_room(state, parents, swell);;) {
        Totals& room = state.room;
        Yield yield{.totals = {},
                    .children = {{executor, room.bins}, {executor, checked_length(room.pixels)}},
                    .darts = {executor, checked_length(room.darts)},
                    .dart_bins = {executor, room.darts}};
        const Array<Note> notes(executor, room.pixels);
        state.children = yield.children.view();
        state.notes = notes.data();
        state.darts = yield.darts.view(state.darts.spans);
        state.dart_bins = yield.dart_bins.data();
        set_all(executor, used.data(), 1, Totals{});
        refine_bins(executor, state, source);

        const Totals totals = yield.totals = fetch(executor, used.data());
        if (totals.pixels <= room.pixels && totals.darts <= room.darts) {
            yield.children.bins.shorten(totals.bins);
            yield.children.pixels.shorten(totals.pixels);
            return yield;
        }
        // Pixels that found no room threw no darts.
        room.darts =
            std::max(room.darts, totals.pixels > room.pixels ? totals.pixels / 2 : totals.darts);
        room.pixels = std::max(room.pixels, totals.pixels);
    }
}

struct SolveRequest {
    Bins bins;
    Sides sides;
    Swell swell;
    /// For a domain whose edge the source does not know. It is called after the first step,
    /// and may banish darts and change the high words of the open pixels.
    std::function<void(const SpaceRound&, const Totals&)> trim = nullptr;
    /// Called after each round with the share that is done. It may throw.
    std::function<void(double)> checkpoint = nullptr;
    /// As in `Round`.
    int last_round = last_space_round;
};

struct Most {
    Index count = 0;
    DARTFIELD_RULE friend Most operator+(Most a, Most b) { return {std::max(a.count, b.count)}; }
};

/// Where triangles lie on each other, all the many darts of a bin are rivals. Letting the earliest
/// go first, in heats, changes no result and keeps the time linear. Each heat takes eight times the
/// darts of the last. If there are any, the darts that have been listed are dropped.
template <typename Executor>
int heats_needed(Executor& executor, const SpaceRound& state, const Totals& totals) {
    const auto most = executor.template sum<Most>(
        totals.bins, [open = state.children.bins, spans = state.darts.spans] DARTFIELD_KERNEL(
                         Index number) { return Most{spans[open[number].bin].count}; });
    if (most.count <= 64) return 0;
    set_all(executor, state.darts.spans, state.bins.count, Span{});
    return static_cast<int>(std::bit_width(most.count) - 2) / 3;
}

/// Adds to `points`, which may have fixed ones.
template <typename Executor, typename Source>
void solve(Executor& executor, const Source& source, EmptyListStorage empty_list,
           PointStore& points, const SolveRequest& request) {
    const Array<Span> dart_spans(executor, request.bins.count + std::size_t{1});
    set_all(executor, dart_spans.data(), dart_spans.size(), Span{});
    double share_left = 1;
    std::optional<int> heats_left;
    if (!Source::may_overlap) heats_left = 0;
    for (int index = 0; index <= request.last_round && empty_list.bins.size() > 0;) {
        SpaceRound state{request.bins, request.sides, Round(index, request.last_round)};
        for (int number = 0; number < max_darts; ++number)
            state.throws[number] = state.round.nth_throw(number);
        state.last_rank >>= 3 * heats_left.value_or(0);
        state.points = points.view();
        state.has_points = points.used > 0;
        state.parents = empty_list.view();
        state.parent_bins = static_cast<Index>(empty_list.bins.size());
        state.darts.spans = dart_spans.data();
        Yield yield = refine(executor, state, source, empty_list.pixels.size(), request.swell);
        // Round 0 splits nothing, so it can be taken again.
        empty_list = std::move(yield.children);
        if (!heats_left) {
            heats_left = heats_needed(executor, state, yield.totals);
            if (heats_left > 0) continue;
        }

        if (request.trim) request.trim(state, yield.totals);
        if (yield.totals.darts > 0) keep_winners(executor, state, yield.totals, points);
        if (request.checkpoint) request.checkpoint(1 - (share_left *= 0.75));
        if (heats_left > 0) {
            --*heats_left;
        } else {
            ++index;
        }
    }
}

}  // namespace dartfield::detail::space
