#include "io/write/scene/depth_buffer.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <variant>

#include "io/chunks.hpp"

namespace dartfield::io {
namespace {

/// In pixels. Only what lies far outside the domain is further in front of it or behind it.
constexpr double depth_range = 8192;

float stored(double depth) {
    // Floats that are not negative sort as their bits do.
    return depth > -depth_range ? static_cast<float>(std::min(depth + depth_range, 1e30)) : 0;
}

/// The first of `count` rows or columns whose samples lie at or past a position, which may be any.
int first_from(double position, int count) {
    const double index = std::ceil(position * DepthBuffer::samples_per_pixel - 0.5);
    return index > 0 ? static_cast<int>(std::min<double>(index, count)) : 0;
}

/// The place on the line through `a` and `b` that lies at this height.
Seen crossing(const Seen& a, const Seen& b, double y) {
    const double share = (y - a[1]) / (b[1] - a[1]);
    return {a[0] + (b[0] - a[0]) * share, y, a[2] + (b[2] - a[2]) * share};
}

template <typename Draw>
void draw_each(const ChunkPlan& plan, const Draw& draw) {
    for_each_chunk<std::monostate>(
        plan,
        [&](Chunk chunk, std::monostate) {
            for (std::size_t index = chunk.begin; index < chunk.end; ++index) {
                draw(static_cast<std::uint32_t>(index));
            }
        },
        [](std::monostate) {});
}

constexpr std::size_t shapes_per_chunk = 16384;

}  // namespace

DepthBuffer::DepthBuffer(const Stage& stage, int threads)
    : stage_(&stage),
      threads_(threads),
      columns_(stage.width() * samples_per_pixel),
      rows_(stage.height() * samples_per_pixel),
      words_(static_cast<std::size_t>(columns_) * rows_, paper) {}

void DepthBuffer::draw_mesh() {
    const double behind = stage_->is_surface() ? 0 : 3 * depth_range;
    draw_each({stage_->triangle_count(), shapes_per_chunk, threads_}, [&](std::uint32_t index) {
        std::array<Seen, 3> corners = stage_->triangle(index);
        for (Seen& corner : corners) corner[2] += behind;
        draw_triangle(corners, first_triangle + index);
    });
}

void DepthBuffer::draw_balls(const std::function<void(double)>& progress) {
    draw_each(
        {stage_->points().size(), shapes_per_chunk, threads_, progress},
        [&](std::uint32_t index) { draw_ball(stage_->ball(index), stage_->ball_radius(), index); });
}

void DepthBuffer::draw_lines() {
    for (const auto& [from, to, is_in_front] : stage_->lines()) {
        const double length = std::hypot(to[0] - from[0], to[1] - from[1]);
        const int steps = 1 + static_cast<int>(2 * samples_per_pixel * length);
        for (int step = 0; step <= steps; ++step) {
            const double share = static_cast<double>(step) / steps;
            draw_ball({std::lerp(from[0], to[0], share), std::lerp(from[1], to[1], share),
                       is_in_front ? -depth_range : depth_range},
                      line_width / 2, line);
        }
    }
}

bool DepthBuffer::hides(const Seen& place) const {
    const Sample sample = at(first_from(place[0], columns_), first_from(place[1], rows_));
    return sample.depth < stored(place[2]);
}

void DepthBuffer::draw_sample(int column, int row, double depth, std::uint32_t id) {
    const std::uint64_t word =
        std::uint64_t{std::bit_cast<std::uint32_t>(stored(depth))} << 32 | id;
    const std::atomic_ref sample(words_[row * columns_ + column]);
    std::uint64_t old = sample.load(std::memory_order_relaxed);
    while (word < old && !sample.compare_exchange_weak(old, word, std::memory_order_relaxed)) {
    }
}

// A ball that is smaller than a sample may miss them all. Many such then cover their true share.
void DepthBuffer::draw_ball(const Seen& centre, double radius, std::uint32_t id) {
    const int left = first_from(centre[0] - radius, columns_);
    const int right = first_from(centre[0] + radius, columns_);
    const int bottom = first_from(centre[1] + radius, rows_);
    for (int row = first_from(centre[1] - radius, rows_); row < bottom; ++row) {
        const double y = position(row) - centre[1];
        for (int column = left; column < right; ++column) {
            const double x = position(column) - centre[0];
            const double bulge = radius * radius - x * x - y * y;
            if (bulge > 0) draw_sample(column, row, centre[2] - std::sqrt(bulge), id);
        }
    }
}

// Row by row, so that a needle costs its length and not the area of its bounds. An edge is always
// followed downwards, so the triangles that share it agree on where it is.
void DepthBuffer::draw_triangle(std::array<Seen, 3> corners, std::uint32_t id) {
    std::ranges::sort(corners, {}, [](const Seen& corner) { return corner[1]; });
    const auto& [top, middle, bottom] = corners;
    const int end_row = first_from(bottom[1], rows_);
    for (int row = first_from(top[1], rows_); row < end_row; ++row) {
        const double y = position(row);
        Seen left = crossing(top, bottom, y);
        Seen right = y < middle[1] ? crossing(top, middle, y) : crossing(middle, bottom, y);
        if (right[0] < left[0]) std::swap(left, right);
        const double slope = (right[2] - left[2]) / (right[0] - left[0]);
        const int end_column = first_from(right[0], columns_);
        for (int column = first_from(left[0], columns_); column < end_column; ++column) {
            draw_sample(column, row, left[2] + slope * (position(column) - left[0]), id);
        }
    }
}

}  // namespace dartfield::io
