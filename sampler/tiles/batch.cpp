#include "sampler/tiles/batch.hpp"

#include <algorithm>

#include "sampler/tiles/tiling.hpp"

namespace dartfield::detail {

Batches::Batches(const std::array<Range<std::int64_t>, 2>& cells, int max_cells)
    : columns_(cells[0]),
      rows_(cells[1]),
      max_cells_(max_cells),
      x_(columns_.begin),
      y_(rows_.begin) {}

std::optional<Batch> Batches::next() {
    if (x_ >= columns_.end || rows_.size() <= 0) return std::nullopt;
    // However short a line of cells is, it costs as much as the margin around it.
    const auto lines_of = [this](std::int64_t length) {
        return std::max<std::int64_t>(max_cells_ / std::max<std::int64_t>(length, 64), 1);
    };
    const std::int64_t stripes = std::max<std::int64_t>(lines_of(rows_.size()) / stripe_width, 1);
    const std::int64_t width = std::min(stripes * stripe_width, columns_.end - x_);
    // Equal shares of the rows that are left, so that the last batch is not a sliver.
    const std::int64_t rows_left = rows_.end - y_;
    const std::int64_t shares = divide_up(rows_left, lines_of(width));
    const std::int64_t height = divide_up(rows_left, shares);

    const Batch batch{.cells = {{{x_, x_ + width}, {y_, y_ + height}}}};
    cells_done_ += batch.cell_count();
    y_ += height;
    if (y_ == rows_.end) {
        y_ = rows_.begin;
        x_ += width;
    }
    return batch;
}

double Batches::share_done() const {
    return cells_done_ / static_cast<double>(columns_.size()) / static_cast<double>(rows_.size());
}

}  // namespace dartfield::detail
