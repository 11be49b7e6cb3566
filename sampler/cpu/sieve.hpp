// Filtering in two steps: flag a chunk of items, then pack those that were flagged.
//
// Doing both in one loop would make every store's address wait on a test. Processors that may not
// let a load pass such a store, as under most hypervisors, then run one test at a time.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "sampler/cpu/simd.hpp"
#include "sampler/cpu/workspace.hpp"

namespace dartfield::detail::cpu::DARTFIELD_ISA {

/// Calls `action(first, count)` for each chunk of `size` items.
template <typename Action>
[[gnu::always_inline]] inline void for_each_chunk(std::size_t size, Action action) {
    for (std::size_t first = 0; first < size; first += chunk_size) {
        action(first, static_cast<int>(size - first < chunk_size ? size - first : chunk_size));
    }
}

/// Calls `action(index)` for each index under `count`, a vector at a time. No call may depend on
/// another.
template <typename Action>
[[gnu::always_inline]] inline void for_each_lane(int count, Action action) {
#pragma omp simd
    for (int index = 0; index < count; ++index) action(index);
}

/// Which of up to 64 flags have `bit` set.
[[gnu::always_inline]] inline std::uint64_t flagged_of(const std::uint32_t* flags, int count,
                                                       int bit) {
    std::uint64_t flagged = 0;
    DARTFIELD_UNROLL
    for (int first = 0; first < 64; first += lanes) {
        Ints some;
        std::memcpy(&some, flags + first, sizeof some);
        flagged |= std::uint64_t{sign_bits(some << (31 - bit))} << first;
    }
    return count < 64 ? flagged & ((std::uint64_t{1} << count) - 1) : flagged;
}

/// Copies the 64-bit items whose flags have `bit` set, with the bits of `extra` added, and returns
/// their end. `out` may be `items`, and must have `list_slack` to spare.
template <typename Item>
[[gnu::always_inline]] inline Item* pack_flagged(const Item* items, const Flags& flags, int count,
                                                 Item* out, int bit = 0, std::uint64_t extra = 0) {
    for (int first = 0; first < count; first += 64) {
        std::uint64_t flagged = flagged_of(&flags[first], count - first, bit);
#ifdef __AVX512F__
        const __m512i extras = _mm512_set1_epi64(static_cast<long long>(extra));
        for (int group = first; group < first + 64 && group < count; group += 8, flagged >>= 8) {
            const auto wanted = static_cast<__mmask8>(flagged);
            const __m512i eight = _mm512_maskz_loadu_epi64(wanted, items + group) | extras;
            _mm512_storeu_si512(out, _mm512_mask_compress_epi64(eight, wanted, eight));
            out += std::popcount(wanted);
        }
#else
        for (; flagged != 0; flagged &= flagged - 1) {
            const auto item =
                std::bit_cast<std::uint64_t>(items[first + std::countr_zero(flagged)]);
            *out++ = std::bit_cast<Item>(item | extra);
        }
#endif
    }
    return out;
}

/// Keeps the items that `flag(items, count)` flags, in their order.
template <typename Item, typename Flag>
[[gnu::always_inline]] inline void sieve(List<Item>& list, const Flags& flags, Flag flag) {
    Item* out = list.begin();
    for_each_chunk(list.size(), [&](std::size_t first, int count) {
        flag(list.begin() + first, count);
        out = pack_flagged(list.begin() + first, flags, count, out);
    });
    list.end_at(out);
}

}  // namespace dartfield::detail::cpu::DARTFIELD_ISA
