// The first step of a round in space, on one core. It takes a group of bins, so that the loops over
// children and darts are long, and never branch on what they find.
#pragma once

#include <algorithm>
#include <array>

#include "sampler/cpu/bin_balls.hpp"
#include "sampler/cpu/sieve.hpp"

namespace dartfield::detail::cpu::DARTFIELD_ISA {

template <typename Source, bool IsTwoSided>
class BinRefiner {
public:
    using Pixel = space::Pixel;

    DARTFIELD_RULE BinRefiner(const space::SpaceRound& state, const Source& source)
        : state_(state), source_(source), gatherer_(state.bins) {}

    DARTFIELD_RULE void refine(Index first, int count) {
        for (int owner = 0; owner < count; ++owner) {
            members_[owner].parents = state_.parents.bins[first + owner];
            survey(members_[owner]);
        }
        for (int owner = 0; owner < count; ++owner) gather(members_[owner], columns_[owner]);
        Index open_count = 0;
        Index child_count = 0;
        for (int owner = 0; owner < count; ++owner) {
            split(members_[owner], columns_[owner]);
            open_count += Index{members_[owner].child_count > 0};
            child_count += members_[owner].child_count;
        }
        if (child_count == 0) return;
        const auto first_open = add_shared<std::uint64_t>(state_.used->bins, open_count);
        const auto first_child = add_shared<std::uint64_t>(state_.used->pixels, child_count);
        if (first_child + child_count > state_.room.pixels) return;
        const space::Span children{static_cast<Index>(first_child), child_count};
        list_children(count, state_.children.bins + first_open, children);

        Index dart_count = 0;
        for (Index begin = children.begin; begin < children.end(); begin += batch)
            dart_count += throw_darts(
                begin, static_cast<int>(std::min<Index>(children.end() - begin, batch)));
        if (dart_count == 0) return;
        const auto first_dart = add_shared<std::uint64_t>(state_.used->darts, dart_count);
        if (first_dart + dart_count <= state_.room.darts)
            list_darts(children, static_cast<Index>(first_dart));
    }

private:
    static constexpr int batch = 64;

    struct Member {
        Source::Frame frame;
        space::OpenBin parents;
        space::Window window;
        /// As `BallGatherer::gather` gives it.
        int ball_count;
        Index child_count;
    };

    [[gnu::noinline, gnu::flatten]] void survey(Member& member) const {
        const auto [bin, first, count] = member.parents;
        member.frame = source_.frame(state_.bins, bin);
        if (!state_.has_points) return;
        member.window = source_.window(member.frame, state_.parents.pixels, {first, first + count},
                                       state_.parent_side());
    }

    [[gnu::noinline, gnu::flatten]] void gather(Member& member, BallColumns& columns) {
        if (!state_.has_points) return columns.end_at(member.ball_count = 0);
        member.ball_count = gatherer_.template gather<IsTwoSided>(state_.points, member.parents.bin,
                                                                  member.window, columns);
        for (int ball = 0; IsTwoSided && ball < member.ball_count; ++ball) {
            const space::Normal normal =
                state_.sides.normal(state_.points.sites[columns.indices[ball]]);
            for (int axis = 0; axis < 3; ++axis) columns.normals[axis][ball] = normal[axis];
        }
    }

    [[gnu::noinline, gnu::flatten]] void split(Member& member, const BallColumns& columns) const {
        const Pixel* const parents = state_.parents.pixels + member.parents.first_pixel;
        std::uint8_t* const masks = state_.masks + member.parents.first_pixel;
        const Index count = member.parents.pixel_count;
        const auto mark = [&](auto mask_of) DARTFIELD_INLINED {
            Index children = 0;
            for (Index parent = 0; parent < count; ++parent) {
                const unsigned mask = mask_of(parents[parent]);
                masks[parent] = static_cast<std::uint8_t>(mask);
                children += count_bits(mask);
            }
            member.child_count = children;
        };
        if (state_.round.index() == 0) return mark([](Pixel /*root*/) { return 1U; });
        if (member.ball_count < 0)
            return mark([&](Pixel parent) { return open_in_crowd(member, parent); });
        // Copies, which no store of a mask can be taken to change.
        mark([source = source_, frame = member.frame, side = state_.parent_side(),
              near = GatheredPoints<IsTwoSided, 1>{columns, member.ball_count, state_.sides}](
                 Pixel parent)
                 DARTFIELD_INLINED { return open_children(source, frame, parent, side, near); });
    }

    [[nodiscard, gnu::noinline, gnu::flatten]] unsigned open_in_crowd(const Member& member,
                                                                      Pixel parent) const {
        return open_children(source_, member.frame, parent, state_.parent_side(),
                             space::AllPoints{state_, member.parents.bin});
    }
    [[nodiscard, gnu::noinline, gnu::flatten]] bool has_room_in_crowd(const Member& member,
                                                                      Pixel site) const {
        return has_room(source_.ball(member.frame, site), site,
                        space::AllPoints{state_, member.parents.bin});
    }

    [[gnu::noinline, gnu::flatten]] void list_children(int count, space::OpenBin* open,
                                                       space::Span children) {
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
        for (int number = 0; number < 8; ++number) all[number] = space::child_of(0, number, side);
        const auto words = reinterpret_cast<__m512i>(all + parent);
        const __m512i packed =
            _mm512_mask_compress_epi64(words, static_cast<__mmask8>(mask), words);
        std::memcpy(to, &packed, Source::children * sizeof(Pixel));
#else
        DARTFIELD_UNROLL
        for (int number = 0; number < Source::children; ++number) {
            *to = space::child_of(parent, number, side);
            to += mask >> number & 1;
        }
#endif
    }

    [[nodiscard]] DARTFIELD_RULE bool is_free(int owner, Pixel site) const {
        const Member& member = members_[owner];
        if (member.ball_count < 0) [[unlikely]]
            return has_room_in_crowd(member, site);
        return has_room(
            source_.ball(member.frame, site), site,
            GatheredPoints<IsTwoSided, 2>{columns_[owner], member.ball_count, state_.sides});
    }

    /// Notes the darts of some children that have room, and returns how many those are. The loop
    /// that tests them stores nothing, so that no load in it has to wait.
    [[gnu::noinline, gnu::flatten]] Index throw_darts(Index begin, int count) {
        space::Note* const notes = state_.notes + begin;
        const Round round = state_.round;
        std::array<Pixel, batch> pixels;
        std::array<std::uint64_t, batch> keys;
        for (int child = 0; child < count; ++child) {
            pixels[child] = state_.children.pixels[begin + child];
            keys[child] =
                source_.root_key(members_[notes[child] >> max_darts].frame, pixels[child]);
        }
        for (int child = count; child < batch; ++child) keys[child] = pixels[child] = 0;
        for_each_lane(batch, [&](int child) {
            keys[child] = Source::pixel_key(keys[child], round, pixels[child]);
        });

        Index found = 0;
        for (int number = 0; number < max_darts; ++number) {
            const Throw nth = state_.throws[number];
            std::array<std::uint32_t, batch> flags;
            for_each_lane(batch, [&](int child) { flags[child] = nth.is_made(keys[child]); });
            std::uint64_t throwers = flagged_of(flags.data(), count, 0);
            if (throwers == 0) break;
            std::array<Pixel, batch> sites;
            const auto place = [&](int child) DARTFIELD_INLINED {
                sites[child] = Source::site(nth, keys[child], pixels[child]);
            };
            if (number < 2) {
                for_each_lane(batch, place);
            } else {
                for (auto left = throwers; left != 0; left &= left - 1) place(lowest_bit(left));
            }
            std::uint64_t lucky = state_.has_points ? 0 : std::exchange(throwers, 0);
            for (; throwers != 0; throwers &= throwers - 1) {
                const int child = lowest_bit(throwers);
                lucky |= std::uint64_t{is_free(notes[child] >> max_darts, sites[child])} << child;
            }
            // Few are left, so the rest of the rule is put off until now.
            for (auto left = lucky; left != 0; left &= left - 1) {
                const int child = lowest_bit(left);
                const bool counts =
                    takes_part(state_, source_, members_[notes[child] >> max_darts].frame, nth,
                               keys[child], pixels[child]);
                notes[child] |= static_cast<space::Note>(int{counts} << number);
                found += Index{counts};
            }
        }
        return found;
    }

    [[gnu::noinline, gnu::flatten]] void list_darts(space::Span children, Index next) {
        std::array<Index, space::group_bins> counts{};
        Index first_dart = next;
        for (Index begin = children.begin; begin < children.end(); begin += batch) {
            space::Note* const notes = state_.notes + begin;
            std::array<std::uint32_t, batch> flags{};
            const auto count = static_cast<int>(std::min<Index>(children.end() - begin, batch));
            for_each_lane(
                count, [&](int child) { flags[child] = (notes[child] & space::note_darts) != 0; });
            // One loop over the darts of all of them.
            for (std::uint64_t lucky = flagged_of(flags.data(), count, 0); lucky != 0; ++next) {
                space::Note& note = notes[lowest_bit(lucky)];
                const Member& member = members_[note >> max_darts];
                const Pixel pixel = state_.children.pixels[begin + lowest_bit(lucky)];
                list_dart(state_, source_, member.frame, member.parents.bin, pixel,
                          lowest_bit(note), next);
                ++counts[note >> max_darts];
                note &= static_cast<space::Note>(note - 1);
                lucky &= lucky - std::uint64_t{(note & space::note_darts) == 0};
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
