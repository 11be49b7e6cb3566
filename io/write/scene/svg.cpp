// SVG 1.1 of 3D points: a circle for each ball that shows, from the back to the front. A mesh is an
// embedded image, since no order of painting is right for every set of triangles.
#include <algorithm>
#include <array>
#include <string>
#include <utility>
#include <vector>

#include "io/write/formats.hpp"
#include "io/write/rows.hpp"
#include "io/write/scene/shading.hpp"

namespace dartfield::io {
namespace {

/// RFC 4648.
std::string base64(std::string_view bytes) {
    constexpr std::string_view digits =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (std::size_t start = 0; start < bytes.size(); start += 3) {
        const std::string_view group = bytes.substr(start, 3);
        unsigned bits = 0;
        for (std::size_t index = 0; index < group.size(); ++index) {
            bits |= static_cast<unsigned char>(group[index]) << (16 - 8 * index);
        }
        for (std::size_t index = 0; index < 4; ++index) {
            text += index <= group.size() ? digits[bits >> (18 - 6 * index) & 63] : '=';
        }
    }
    return text;
}

/// The mesh, which must be all that has been drawn, or else white.
std::string backdrop(const OutputFile& file, const Stage& stage, const DepthBuffer& buffer,
                     int threads) {
    const std::string size =
        fmt::format(R"(width="{}" height="{}")", stage.width(), stage.height());
    if (stage.triangle_count() == 0) return fmt::format("<rect {} fill=\"#ffffff\"/>\n", size);
    std::string png;
    PngEncoder encoder(file, [&](std::string_view bytes) { png += bytes; });
    encode(stage, buffer, threads, nullptr, encoder);
    return fmt::format("<image {} xlink:href=\"data:image/png;base64,{}\"/>\n", size, base64(png));
}

std::string lines(const Stage& stage, bool are_in_front) {
    std::string path;
    for (const auto& [from, to, is_in_front] : stage.lines()) {
        if (is_in_front != are_in_front) continue;
        path += fmt::format("M{:.2f} {:.2f}L{:.2f} {:.2f}", from[0], from[1], to[0], to[1]);
    }
    return fmt::format(
        R"(<path d="{0}" stroke="#{1:02x}{1:02x}{1:02x}" stroke-width="{2}" stroke-linecap="round"/>)"
        "\n",
        path, line_grey, line_width);
}

/// Rings around the place on a ball that faces the lamp.
std::string gradient(const Stage& stage, std::size_t paint) {
    std::string text = fmt::format(R"(<radialGradient id="p{}" cx="{:.3g}" cy="{:.3g}" r="0.85">)",
                                   paint, 0.5 + lamp[0] / 2, 0.5 + lamp[1] / 2);
    for (const auto& [offset, facing] : {std::pair{0.0, 1.0}, {0.25, 0.9}, {0.7, 0.4}, {1, -0.5}}) {
        text += fmt::format(R"(<stop offset="{}" stop-color="#{:02x}"/>)", offset,
                            fmt::join(lit_paint(stage, paint, facing), ""));
    }
    return text + "</radialGradient>\n";
}

/// The depth and the index of each, farthest first. There are no more than samples.
std::vector<std::pair<double, std::size_t>> visible_balls(const Stage& stage, DepthBuffer& buffer,
                                                          const WriteOptions& options) {
    // A circle is drawn whole, so one that only peeps over the mesh is left out.
    std::vector<bool> is_wanted(stage.points().size(), true);
    for (std::size_t index = 0; stage.is_surface() && index < is_wanted.size(); ++index) {
        const auto [x, y, depth] = stage.ball(index);
        is_wanted[index] = !buffer.hides({x, y, depth - stage.ball_radius() - 1});
    }
    buffer.draw_balls(progress_of_half(options, 0));
    std::vector<std::pair<double, std::size_t>> balls;
    for (int row = 0; row < buffer.rows(); ++row) {
        for (int column = 0; column < buffer.columns(); ++column) {
            const DepthBuffer::Sample sample = buffer.at(column, row);
            if (sample.kind != DepthBuffer::Kind::ball || !is_wanted[sample.index]) continue;
            is_wanted[sample.index] = false;
            balls.emplace_back(stage.ball(sample.index)[2], sample.index);
        }
    }
    std::ranges::sort(balls, std::greater());
    return balls;
}

}  // namespace

void write_scene_svg(OutputFile& file, PointView points, const WriteOptions& options) {
    const Stage stage(points, options);
    DepthBuffer buffer(stage, options.threads);
    buffer.draw_mesh();
    file.write(fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink")"
        " width=\"{0}\" height=\"{1}\" viewBox=\"0 0 {0} {1}\">\n",
        stage.width(), stage.height()));
    file.write(backdrop(file, stage, buffer, options.threads) + lines(stage, false));

    const auto balls = visible_balls(stage, buffer, options);
    std::array<bool, paint_count> is_defined{};
    file.write("<defs>\n");
    for (const auto& [depth, index] : balls) {
        const std::size_t paint = paint_of(stage, index);
        if (!std::exchange(is_defined[paint], true)) file.write(gradient(stage, paint));
    }
    file.write("</defs>\n");

    const WriteOptions rows{.threads = options.threads, .progress = progress_of_half(options, 1)};
    write_rows(file, balls.size(), rows, [&](char* out, std::size_t row) {
        const std::size_t index = balls[row].second;
        const Seen centre = stage.ball(index);
        return fmt::format_to(
            out,
            FMT_COMPILE("<circle cx=\"{:.2f}\" cy=\"{:.2f}\" r=\"{:.3g}\" fill=\"url(#p{})\"/>\n"),
            centre[0], centre[1], stage.ball_radius(), paint_of(stage, index));
    });
    file.write(lines(stage, true) + "</svg>\n");
}

}  // namespace dartfield::io
