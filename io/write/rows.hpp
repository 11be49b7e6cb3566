// Formats a row for each point, in parallel.
#pragma once

#include <fmt/compile.h>

#include <algorithm>
#include <cstddef>
#include <vector>

#include "dartfield/io.hpp"
#include "io/chunks.hpp"
#include "io/write/output_file.hpp"

namespace dartfield::io {

/// The room that a row of a few numbers may take. A number takes 24 characters at most.
inline constexpr std::size_t longest_row = 192;

/// Writes `count` rows. `format_row(out, index)` puts one at `out`, in `room` bytes at most, and
/// returns its end.
template <typename FormatRow>
void write_rows(OutputFile& file, std::size_t count, const WriteOptions& options,
                const FormatRow& format_row, std::size_t room = longest_row) {
    struct Text {
        std::vector<char> room;
        std::size_t size = 0;
    };
    // Few enough that the text is still in the core's cache when the kernel copies it.
    constexpr std::size_t most_rows = 16384;
    const std::size_t rows_per_chunk =
        std::clamp<std::size_t>(most_rows * longest_row / room, 1, most_rows);

    for_each_chunk<Text>(
        {count, rows_per_chunk, options.threads, options.progress},
        [&](Chunk chunk, Text& text) {
            text.room.resize((chunk.end - chunk.begin) * room);
            char* out = text.room.data();
            for (std::size_t index = chunk.begin; index < chunk.end; ++index) {
                out = format_row(out, index);
            }
            text.size = out - text.room.data();
        },
        [&](const Text& text) { file.write({text.room.data(), text.size}); });
}

}  // namespace dartfield::io
