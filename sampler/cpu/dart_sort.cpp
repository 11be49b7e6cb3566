#include "sampler/cpu/dart_sort.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <numeric>
#include <span>

namespace dartfield::detail::cpu {
namespace {

constexpr int max_digit_bits = 10;

/// Calls `action(group)` for whole groups of darts, and then for each dart that is left. A group's
/// loads all come before its stores, for the reason that sieve.hpp gives.
template <typename Action>
void for_each_group(std::span<const Dart> darts, Action action) {
    constexpr std::size_t size = 8;
    std::size_t index = 0;
    for (; index + size <= darts.size(); index += size) {
        std::array<Dart, size> group;
        DARTFIELD_UNROLL
        for (std::size_t step = 0; step < size; ++step) group[step] = darts[index + step];
        action(group);
    }
    for (; index < darts.size(); ++index) action(std::array{darts[index]});
}

/// Moves darts to the places that `next` holds for their buckets, and advances those.
template <typename BucketOf>
void distribute(std::span<const Dart> darts, Dart* out, std::span<std::uint32_t> next,
                BucketOf bucket_of) {
    for_each_group(darts, [&]<std::size_t Size>(const std::array<Dart, Size> group) {
        std::array<std::uint32_t, Size> places;
        DARTFIELD_UNROLL
        for (std::size_t step = 0; step < Size; ++step)
            places[step] = next[bucket_of(group[step])]++;
        DARTFIELD_UNROLL
        for (std::size_t step = 0; step < Size; ++step) out[places[step]] = group[step];
    });
}

void insertion_sort(std::span<Dart> darts) {
    for (std::size_t index = 1; index < darts.size(); ++index) {
        const Dart dart = darts[index];
        if (!(dart < darts[index - 1])) continue;
        std::size_t place = index;
        for (; place > 0 && dart < darts[place - 1]; --place) darts[place] = darts[place - 1];
        darts[place] = dart;
    }
}

/// Two passes of a radix sort, on enough leading bits that few darts are left out of order.
void sort_roughly(std::span<Dart> darts, Dart* spare) {
    const int digit_bits =
        std::min(static_cast<int>(std::bit_width(darts.size())) / 2 + 3, max_digit_bits);
    const std::uint32_t buckets = 1U << digit_bits;
    const int high_shift = 64 - digit_bits;
    const int low_shift = high_shift - digit_bits;
    const auto low_digit = [=](Dart dart) { return dart.bits >> low_shift & (buckets - 1); };
    const auto high_digit = [=](Dart dart) { return dart.bits >> high_shift; };

    std::array<std::uint32_t, 2 << max_digit_bits> counts;
    const std::span low = std::span(counts).first(buckets);
    const std::span high = std::span(counts).subspan(buckets, buckets);
    std::fill_n(counts.begin(), 2 * buckets, 0);
    for_each_group(darts, [&](const auto group) {
        DARTFIELD_UNROLL
        for (const Dart dart : group) {
            ++low[low_digit(dart)];
            ++high[high_digit(dart)];
        }
    });
    std::exclusive_scan(low.begin(), low.end(), low.begin(), 0U);
    std::exclusive_scan(high.begin(), high.end(), high.begin(), 0U);
    distribute(darts, spare, low, low_digit);
    distribute({spare, darts.size()}, darts.data(), high, high_digit);
}

}  // namespace

void sort_by_arrival(Dart* darts, std::size_t count, Dart* spare) {
    if (count > 12) sort_roughly({darts, count}, spare);
    insertion_sort({darts, count});
}

}  // namespace dartfield::detail::cpu
