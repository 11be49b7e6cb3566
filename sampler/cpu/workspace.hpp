// The memory in which one thread solves tiles.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>

#include "sampler/tiles/coverage.hpp"
#include "sampler/tiles/patches.hpp"
#include "sampler/tiles/tile.hpp"

namespace dartfield::detail::cpu {

/// Like `std::realloc`, but throws `std::bad_alloc`.
[[nodiscard]] void* reallocate(void* memory, std::size_t bytes);

/// A wide store at the end of a list may write this many items more than it adds.
inline constexpr std::size_t list_slack = 8;

/// A list whose user writes past its end and then says how much to keep. `std::vector` would clear
/// that room first.
template <typename Item>
class List {
public:
    List() = default;
    List(const List&) = delete;
    List(List&&) = delete;
    List& operator=(const List&) = delete;
    List& operator=(List&&) = delete;
    ~List() { std::free(items_); }

    [[nodiscard]] DARTFIELD_RULE std::size_t size() const { return size_; }
    [[nodiscard]] DARTFIELD_RULE Item* begin() const { return items_; }
    [[nodiscard]] DARTFIELD_RULE Item* end() const { return items_ + size_; }

    /// Makes room for `count` more items, and returns where they go.
    [[nodiscard]] DARTFIELD_RULE Item* room_for(std::size_t count) {
        if (size_ + count + list_slack > capacity_) {
            const std::size_t capacity = 2 * (size_ + count + list_slack);
            items_ = static_cast<Item*>(reallocate(items_, capacity * sizeof(Item)));
            capacity_ = capacity;
        }
        return end();
    }
    DARTFIELD_RULE void end_at(const Item* end) { size_ = static_cast<std::size_t>(end - items_); }
    DARTFIELD_RULE void push(const Item& item) {
        *room_for(1) = item;
        ++size_;
    }
    DARTFIELD_RULE void clear() { size_ = 0; }

private:
    Item* items_ = nullptr;
    std::size_t size_ = 0;
    std::size_t capacity_ = 0;
};

/// The length of a row in a tile's arrays.
inline constexpr int pitch = 256;
static_assert(max_tile_side + tile_border <= pitch);

DARTFIELD_RULE constexpr Cell make_cell(int x, int y) {
    return static_cast<Cell>(y * pitch + x);
}
DARTFIELD_RULE constexpr int cell_x(Cell cell) {
    return static_cast<int>(cell % pitch);
}
DARTFIELD_RULE constexpr int cell_y(Cell cell) {
    return static_cast<int>(cell / pitch);
}

/// A value for each cell of a tile and of its border.
template <typename Value>
class CellArray {
public:
    /// The tile's first cell. The border before a row is the end of the row above.
    [[nodiscard]] DARTFIELD_RULE Value* origin() { return &values_[(tile_border + 1) * pitch]; }

private:
    alignas(64) std::array<Value, std::size_t{max_tile_side + 2 * tile_border + 1} * pitch> values_;
};

/// Lists are worked through this many items at a time, so that what one pass leaves the next finds
/// in L1.
inline constexpr std::size_t chunk_size = 512;

using Flags = std::array<std::uint32_t, chunk_size>;

/// What the passes over a chunk leave for each other.
struct alignas(64) Chunk {
    Flags flags{};
    std::array<int, chunk_size> probe_cells;
    std::array<float, chunk_size> probe_xs;
    std::array<float, chunk_size> probe_ys;
    std::array<Pixel, chunk_size> cells;
    std::array<Pixel, chunk_size + list_slack> throwers;
    std::array<std::uint64_t, chunk_size + list_slack> keys;
};

inline constexpr int max_slices = 8;

/// Left uninitialised, so that a small job touches only the pages that it uses.
struct Workspace {
    CellArray<Offset> words;
    CellArray<OpenMask> masks;
    std::array<Line, max_tile_side> columns;
    std::array<Line, max_tile_side> rows;
    std::array<Fit, max_patches> patch_fits;
    TileDetail detail;

    Chunk chunk;
    std::array<List<Pixel>, 2> empty_lists;
    std::array<List<Dart>, max_slices> slices;
    List<Dart> spare;
    List<LatePoint> late;
};

}  // namespace dartfield::detail::cpu
