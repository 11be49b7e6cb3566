// Turns a chunk of pixels into darts.
#pragma once

#include <cstdint>

#include "sampler/cpu/sieve.hpp"
#include "sampler/cpu/workspace.hpp"

namespace dartfield::detail::cpu::DARTFIELD_ISA {

/// Appends the darts of `count` pixels.
///
/// A branch on a Poisson count would mostly be mispredicted. So all first darts are thrown
/// together, then all second darts, and so on, each time from the pixels that have one left.
[[gnu::noinline, gnu::flatten]] inline void throw_chunk(const Round round, Workspace& space,
                                                        const Pixel* pixels, int count,
                                                        List<Dart>& darts) {
    Chunk& chunk = space.chunk;
    std::uint64_t* const keys = chunk.keys.data();
    for (int index = 0; index < count; ++index) {
        const Cell cell = pixels[index].cell();
        keys[index] = space.columns[cell_x(cell)].key + space.rows[cell_y(cell)].key;
    }
    for_each_lane(count, [&](int index) {
        keys[index] = round.pixel_key(keys[index], pixels[index].offset());
    });

    for (int number = 0; number < max_darts && count > 0; ++number) {
        const Throw nth = round.nth_throw(number);
        for_each_lane(count, [&](int index) { chunk.flags[index] = nth.is_made(keys[index]); });
        pack_flagged(pixels, chunk.flags, count, chunk.throwers.data());
        count = static_cast<int>(pack_flagged(keys, chunk.flags, count, keys) - keys);
        pixels = chunk.throwers.data();

        Dart* const out = darts.room_for(count);
        for_each_lane(count, [&](int index) {
            const Rank rank = nth.dart(keys[index], pixels[index].offset());
            out[index].bits = Dart::make(pixels[index].cell(), rank).bits;
        });
        darts.end_at(out + count);
    }
}

}  // namespace dartfield::detail::cpu::DARTFIELD_ISA
