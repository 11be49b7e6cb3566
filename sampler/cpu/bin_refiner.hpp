// The first step of a round in space, on one core. It takes a group of bins, so that the loops over
// children and darts are long, and never branch on what they find.
#pragma once

#include <algorithm>
#include <array>

#include "sampler/cpu/bin_balls.hpp"

namespace dartfield::detail::cpu::DARTFIELD_ISA {

template <typename Source, bool IsTwoSided>
class BinRefiner {
public:
    using Pixel = space::Pixel;

    DARTFIELD_RULE BinRefiner(const space::SpaceRound& state, const Source& source)
        : state_(state), source_(source), gatherer_(state.bins) {}

    DARTFIELD_RULE void refine(Index first, int count) {
        Index open_count = 0;
        Index child_count = 0;
        for (int owner = 0; owner < count; ++owner) {
            Member& member = members_[owner];
            member.parents = state_.parents.bins[first + owner];
            split(member, columns_[owner]);
            open_count += Index{member.child_count > 0};
            child_count += member.child_count;
        }
        if (child_count == 0) return;
        const std::uint64_t first_open = add_shared<std::uint64_t>(state_.used->bins, open_count);
        const std::uint64_t first_child =
            add_shared<std::uint64_t>(state_.used->pixels, child_count);
        if (first_child + child_count > state_.room.pixels) return;
        const space::Span children{static_cast<Index>(first_child), child_count};
        list_children(count, state_.children.bins + first_open, children);

        Index dart_count = 0;
        for (Index begin = children.begin; begin < children.end(); begin += batch)
            dart_count += throw_darts(begin, std::min(children.end() - begin, batch));
        if (dart_count == 0) return;
        const std::uint64_t first_dart = add_shared<std::uint64_t>(state_.used->darts, dart_count);
        if (first_dart + dart_count <= state_.room.darts)
            list_darts(children, static_cast<Index>(first_dart));
    }

private:
    static constexpr Index batch = 256;

    struct Member {
        Source::Frame frame;
        space::OpenBin parents;
        /// As `BallGatherer::gather` gives it.
        int ball_count;
        Index child_count;
    };

    DARTFIELD_RULE void split(Member& member, BallColumns& columns) {
        const auto [bin, first, count] = member.parents;
        const Pixel* const parents = state_.parents.pixels + first;
        const int side = state_.parent_side();
        const typename Source::Frame frame = member.frame = source_.frame(state_.bins, bin);
        space::Window window;
        for (Index parent = 0; parent < count; ++parent)
            window = window + source_.window(frame, parents[parent], side);
        const int size = gatherer_.template gather<IsTwoSided>(state_.points, bin, window, columns);
        member.ball_count = size;
        for (int ball = 0; IsTwoSided && ball < size; ++ball) {
            const space::Normal normal =
                state_.sides.normal(state_.points.sites[columns.indices[ball]]);
            for (int axis = 0; axis < 3; ++axis) columns.normals[axis][ball] = normal[axis];
        }

        Index children = 0;
        std::uint8_t* const masks = state_.masks + first;
        for (Index parent = 0; parent < count; ++parent) {
            unsigned mask = 1;
            if (state_.round.index() > 0) {
                mask = size < 0
                           ? open_in_crowd(member, parents[parent])
                           : open_children(source_, frame, parents[parent], side,
                                           GatheredPoints<IsTwoSided>{columns, size, state_.sides});
            }
            masks[parent] = static_cast<std::uint8_t>(mask);
            children += count_bits(mask);
        }
        member.child_count = children;
    }

    [[nodiscard, gnu::noinline, gnu::flatten]] unsigned open_in_crowd(const Member& member,
                                                                      Pixel parent) const {
        return open_children(source_, member.frame, parent, state_.parent_side(),
                             space::AllPoints{state_, member.parents.bin});
    }
    [[nodiscard, gnu::noinline, gnu::flatten]] bool has_room_in_crowd(const Member& member,
                                                                      space::Dart dart) const {
        return dart.counts && has_room(dart, space::AllPoints{state_, member.parents.bin});
    }

    DARTFIELD_RULE void list_children(int count, space::OpenBin* open, space::Span children) {
        constexpr int most = Source::children;
        const int side = state_.round.pixel_side();
        Pixel* const pixels = state_.children.pixels;
        space::Note* const notes = state_.notes;
        Index next = children.begin;
        for (int owner = 0; owner < count; ++owner) {
            const auto [bin, first, parents] = members_[owner].parents;
            if (members_[owner].child_count == 0) continue;
            *open++ = {bin, next, members_[owner].child_count};
            const auto note = static_cast<space::Note>(owner << max_darts);
            for (Index parent = first; parent < first + parents; ++parent) {
                const Pixel pixel = state_.parents.pixels[parent];
                unsigned mask = state_.masks[parent];
                if (next + most <= children.end()) [[likely]] {
                    pack_children(pixels + next, pixel, mask, side);
                    std::fill_n(notes + next, most, note);
                    next += count_bits(mask);
                    continue;
                }
                // The next group's share may already have been written.
                for (; mask != 0; mask &= mask - 1, ++next) {
                    pixels[next] = space::child_of(pixel, lowest_bit(mask), side);
                    notes[next] = note;
                }
            }
        }
    }

    /// It may write over room for all of the children.
    DARTFIELD_RULE static void pack_children(Pixel* to, Pixel parent, unsigned mask, int side) {
#ifdef __AVX512F__
        using Pixels = Pixel __attribute__((vector_size(64)));
        Pixels all{};
        DARTFIELD_UNROLL
        for (int child = 0; child < 8; ++child) all[child] = space::child_of(0, child, side);
        const auto words = reinterpret_cast<__m512i>(all + parent);
        const __m512i packed =
            _mm512_mask_compress_epi64(words, static_cast<__mmask8>(mask), words);
        std::memcpy(to, &packed, Source::children * sizeof(Pixel));
#else
        DARTFIELD_UNROLL
        for (int child = 0; child < Source::children; ++child) {
            *to = space::child_of(parent, child, side);
            to += mask >> child & 1;
        }
#endif
    }

    /// Notes the darts of some children that have room, and returns how many those are.
    DARTFIELD_RULE Index throw_darts(Index begin, Index count) {
        const Pixel* const pixels = state_.children.pixels + begin;
        space::Note* const notes = state_.notes + begin;
        const Round round = state_.round;
        const Throw first = state_.throws[0];
        std::array<std::uint64_t, batch> keys;
        std::array<Index, batch> throwers;
        Index left = 0;
        for (Index child = 0; child < count; ++child) {
            keys[child] =
                source_.pixel_key(members_[notes[child] >> max_darts].frame, round, pixels[child]);
            throwers[left] = child;
            left += Index{first.is_made(keys[child])};
        }
        Index found = 0;
        for (int number = 0; left > 0; ++number) {
            const Throw nth = state_.throws[number];
            const Throw next = number + 1 < max_darts ? state_.throws[number + 1] : Throw{};
            const Index thrown = std::exchange(left, 0);
            for (Index turn = 0; turn < thrown; ++turn) {
                const Index child = throwers[turn];
                const int owner = notes[child] >> max_darts;
                const Member& member = members_[owner];
                const space::Dart dart =
                    source_.dart(member.frame, nth, keys[child], pixels[child]);
                const bool is_free =
                    member.ball_count < 0
                        ? has_room_in_crowd(member, dart)
                        : dart.counts &
                              has_room(dart, GatheredPoints<IsTwoSided>{
                                                 columns_[owner], member.ball_count, state_.sides});
                notes[child] |= static_cast<space::Note>(int{is_free} << number);
                found += Index{is_free};
                throwers[left] = child;
                left += Index{next.is_made(keys[child])};
            }
        }
        return found;
    }

    DARTFIELD_RULE void list_darts(space::Span children, Index next) {
        std::array<Index, space::group_bins> counts{};
        Index first_dart = next;
        for (Index begin = children.begin; begin < children.end(); begin += batch) {
            std::array<Index, batch> lucky;
            Index count = 0;
            for (Index child = begin; child < std::min(begin + batch, children.end()); ++child) {
                lucky[count] = child;
                count += Index{(state_.notes[child] & space::note_darts) != 0};
            }
            for (Index turn = 0; turn < count; ++next) {
                space::Note& note = state_.notes[lucky[turn]];
                const Member& member = members_[note >> max_darts];
                const Pixel pixel = state_.children.pixels[lucky[turn]];
                const std::uint64_t key = source_.pixel_key(member.frame, state_.round, pixel);
                list_dart(state_, next,
                          source_.dart(member.frame, state_.throws[lowest_bit(note)], key, pixel),
                          member.parents.bin);
                ++counts[note >> max_darts];
                // One loop over the darts of all of them.
                note &= static_cast<space::Note>(note - 1);
                turn += Index{(note & space::note_darts) == 0};
            }
        }
        for (int owner = 0; first_dart < next; first_dart += counts[owner++]) {
            state_.darts.spans[members_[owner].parents.bin] = {counts[owner] > 0 ? first_dart : 0,
                                                               counts[owner]};
        }
    }

    const space::SpaceRound& state_;
    const Source source_;
    std::array<Member, space::group_bins> members_;
    std::array<BallColumns, space::group_bins> columns_;
    BallGatherer<Source::children == 8 ? 4 : 8> gatherer_;
};

}  // namespace dartfield::detail::cpu::DARTFIELD_ISA
