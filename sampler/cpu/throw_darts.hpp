// Turns pixels into darts, in passes that either vectorise or have nothing to mispredict.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "sampler/cpu/workspace.hpp"

namespace dartfield::detail::cpu::DARTFIELD_ISA {

/// Pixels are thrown this many at a time, so that what one pass leaves the next finds in L1.
inline constexpr std::size_t chunk_pixels = 256;

/// Writes the darts of at most `chunk_pixels` pixels at `out`, and returns their end.
[[gnu::noinline]] inline Dart* throw_chunk(const Round round, const Workspace& space,
                                           const Pixel* pixels, std::size_t count, Dart* out) {
    constexpr int usual_darts = 4;
    alignas(64) std::array<std::uint64_t, chunk_pixels> keys;
    alignas(64) std::array<std::uint32_t, chunk_pixels> dart_counts;
    for (std::size_t index = 0; index < count; ++index) {
        const Cell cell = pixels[index].cell();
        keys[index] = space.columns[cell_x(cell)].key + space.rows[cell_y(cell)].key;
    }
#pragma omp simd
    for (std::size_t index = 0; index < count; ++index) {
        const std::uint64_t key = round.pixel_key(keys[index], pixels[index].corner());
        std::uint32_t darts = 0;
        DARTFIELD_UNROLL
        for (int number = 0; number <= usual_darts; ++number) darts += round.throws(key, number);
        keys[index] = key;
        dart_counts[index] = darts;
    }

    // A branch on a Poisson count would mostly be mispredicted. So every pixel writes the makings
    // of four darts, and the next pixel overwrites those that were not thrown.
    alignas(64) std::array<std::uint64_t, chunk_pixels * max_darts> draws;
    alignas(64) std::array<std::uint64_t, chunk_pixels * max_darts> sources;
    std::size_t total = 0;
    for (std::size_t index = 0; index < count; ++index) {
        const std::uint64_t key = keys[index];
        const std::uint64_t source = pixels[index].bits;
        const auto write = [&](int number) {
            draws[total + number] = dart_bits(key, number);
            sources[total + number] = source;
        };
        DARTFIELD_UNROLL
        for (int number = 0; number < usual_darts; ++number) write(number);
        int darts = static_cast<int>(dart_counts[index]);
        if (darts > usual_darts) [[unlikely]] {
            for (darts = usual_darts; darts < max_darts && round.throws(key, darts); ++darts) {
                write(darts);
            }
        }
        total += darts;
    }
#pragma omp simd
    for (std::size_t index = 0; index < total; ++index) {
        const Rank rank = round.dart(draws[index], Pixel{sources[index]}.corner());
        out[index].bits = Dart::make(Pixel{sources[index]}.cell(), rank).bits;
    }
    return out + total;
}

}  // namespace dartfield::detail::cpu::DARTFIELD_ISA
