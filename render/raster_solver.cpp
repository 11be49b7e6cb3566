#include "render/raster_solver.hpp"

#include <span>

namespace dartfield::detail::gl {

std::uint64_t RasterSolver::solve(const Task& task, int tile_index, std::vector<LatePoint>& late) {
    const Tile tile = Tile::make(task, tile_index);
    prepare(task, tile);
    Lease mapped = bridge_.map(canvas_);
    auto pixel_count = static_cast<std::size_t>(tile.columns.size) * tile.rows.size;
    stepper_->begin_tile(task, tile, room_for<Place>(mapped, 0, pixel_count));
    if (recorder_ != nullptr) recorder_->begin_tile(task.lattice, tile);

    for (int index = 0; pixel_count > 0; ++index) {
        const Round round(index, task.lattice.last_round);
        const auto empty_list = [&] {
            return std::span(static_cast<const Place*>(mapped->buffers[index % 2]), pixel_count);
        };
        const std::size_t dart_count = stepper_->count_darts(round, empty_list(), mapped->coverage);
        auto* const darts = room_for<ListedDart>(mapped, dart_buffer, dart_count);
        stepper_->write_darts(round, empty_list(), darts);
        if (recorder_ != nullptr) recorder_->add_throws(round, empty_list(), {darts, dart_count});
        stepper_->resolve(round, {darts, dart_count});
        if (recorder_ != nullptr) recorder_->add_kept(round, *stepper_);
        if (round.is_last()) break;

        // Later pixels are finer than the texture, and the stepper marks them analytically.
        if (index <= mask_round) draw_new_points(mapped, round, task.lattice.metric);

        const std::size_t child_count =
            stepper_->count_children(round, empty_list(), mapped->coverage);
        auto* const children = room_for<Place>(mapped, 1 - index % 2, child_count);
        stepper_->write_children(round, empty_list(), children);
        pixel_count = child_count;
    }
    return stepper_->finish_tile(late);
}

void RasterSolver::prepare(const Task& task, const Tile& tile) {
    // Sized for the batch's largest tile, so that the others reuse everything.
    const int width = task.tiling[0].tile_size;
    const int height = task.tiling[1].tile_size;
    if (width > texture_size_[0] || height > texture_size_[1]) {
        texture_size_ = {};
        canvas_ = {.texture =
                       bridge_.make_texture(width * texels_per_cell, height * texels_per_cell)};
        texture_size_ = {width, height};
    }
    canvas_.width = tile.columns.size * texels_per_cell;
    canvas_.height = tile.rows.size * texels_per_cell;
    CoverageRasterizer::wipe(canvas_);

    // Round 0 has the longest lists: a pixel and a dart for each cell, and a point for one in four.
    const std::size_t usual = static_cast<std::size_t>(1.03 * width * height) + 4096;
    reserve(0, usual * sizeof(Place));
    reserve(1, usual * sizeof(Place));
    reserve(dart_buffer, usual * sizeof(ListedDart));
    reserve(result_buffer, usual / 4 * sizeof(Place));
}

void RasterSolver::reserve(int number, std::size_t bytes) {
    Buffer& buffer = buffers_[number];
    if (bytes <= buffer.bytes) return;
    buffer = {};
    buffer = {bridge_.make_buffer(number, bytes), bytes};
}

template <typename Item>
Item* RasterSolver::room_for(Lease& mapped, int number, std::size_t count) {
    if (count * sizeof(Item) > buffers_[number].bytes) {
        mapped.reset();
        reserve(number, 2 * count * sizeof(Item));
        mapped = bridge_.map(canvas_);
    }
    return static_cast<Item*>(mapped->buffers[number]);
}

void RasterSolver::draw_new_points(Lease& mapped, Round round, const Metric& metric) {
    const std::size_t count = stepper_->count_points(round);
    stepper_->write_points(room_for<Place>(mapped, result_buffer, count));
    mapped.reset();
    rasterizer_.draw(canvas_, buffers_[result_buffer].name, count, metric);
    mapped = bridge_.map(canvas_);
    if (recorder_ != nullptr) recorder_->add_coverage(round, mapped->coverage);
}

}  // namespace dartfield::detail::gl
