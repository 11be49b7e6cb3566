// Finds what is nearest to the eye at each place of a picture.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "io/write/scene/stage.hpp"

namespace dartfield::io {

/// A sample is one word, with the depth in its high half and what is there in its low half. Drawing
/// keeps the lesser word, so threads may draw in any order and the picture is the same. The memory
/// depends on the picture's size alone.
class DepthBuffer {
public:
    /// Along each side of a pixel.
    static constexpr int samples_per_pixel = 2;

    enum class Kind : std::uint8_t { ball, triangle, line, paper };

    struct Sample {
        Kind kind;
        /// Of the ball or the triangle.
        std::size_t index;
        /// In pixels, from a place in front of everything.
        double depth;
    };

    DepthBuffer(const Stage& stage, int threads);

    void draw_mesh();
    void draw_balls(const std::function<void(double)>& progress);
    void draw_lines();

    [[nodiscard]] int columns() const { return columns_; }
    [[nodiscard]] int rows() const { return rows_; }
    /// Where the samples of a row or a column lie, in pixels.
    [[nodiscard]] static double position(int index) { return (index + 0.5) / samples_per_pixel; }

    /// Beyond the edges is paper.
    [[nodiscard]] Sample at(int column, int row) const {
        const bool is_inside = column >= 0 && column < columns_ && row >= 0 && row < rows_;
        const std::uint64_t word = is_inside ? words_[row * columns_ + column] : paper;
        const auto id = static_cast<std::uint32_t>(word);
        const double depth = std::bit_cast<float>(static_cast<std::uint32_t>(word >> 32));
        if (id < first_triangle) return {Kind::ball, id, depth};
        if (id < line) return {Kind::triangle, id - first_triangle, depth};
        return {id == line ? Kind::line : Kind::paper, 0, depth};
    }

    /// Whether something that has been drawn lies in front of the place.
    [[nodiscard]] bool hides(const Seen& place) const;

private:
    static constexpr std::uint32_t first_triangle = max_cloud_points;
    static constexpr std::uint32_t line = first_triangle + max_triangles;
    /// Infinitely far away.
    static constexpr std::uint64_t paper = 0x7f800000'ffffffff;

    void draw_sample(int column, int row, double depth, std::uint32_t id);
    void draw_ball(const Seen& centre, double radius, std::uint32_t id);
    void draw_triangle(std::array<Seen, 3> corners, std::uint32_t id);

    const Stage* stage_;
    int threads_;
    int columns_;
    int rows_;
    std::vector<std::uint64_t> words_;
};

}  // namespace dartfield::io
