// SVG 1.1: a circle for each point, in a group for each run of one class.
#include <algorithm>
#include <cmath>
#include <string>

#include "io/write/dot_style.hpp"
#include "io/write/formats.hpp"
#include "io/write/picture_frame.hpp"
#include "io/write/rows.hpp"

namespace dartfield::io {
namespace {

std::string open_group(Colour colour) {
    return fmt::format("<g fill=\"#{:02x}\">\n", fmt::join(colour, ""));
}

std::string open_picture(const PictureFrame& frame) {
    const auto [width, height] = frame.size();
    const std::string paper = fmt::format("#{0:02x}{0:02x}{0:02x}", frame.greys().paper);
    const std::string root = fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0:.9g}{2}" height="{1:.9g}{2}" viewBox="0 0 {0:.9g} {1:.9g}")",
        width, height, frame.is_page() ? name(frame.unit()) : "");
    if (!frame.is_page()) {
        return fmt::format("{}>\n<rect width=\"{}\" height=\"{}\" fill=\"{}\"/>\n", root, width,
                           height, paper);
    }
    // A plotter would draw the outline of a background. White paper needs none, and the outline of
    // black lies off the page, where it is cropped.
    if (frame.greys().paper != 0) return fmt::format("{} style=\"background:{}\">\n", root, paper);
    return fmt::format(
        "{}>\n<rect x=\"{:g}\" y=\"{:g}\" width=\"{:g}\" height=\"{:g}\" fill=\"{}\"/>\n", root,
        -0.01 * width, -0.01 * height, 1.02 * width, 1.02 * height, paper);
}

}  // namespace

void write_svg(OutputFile& file, PointView points, const WriteOptions& options) {
    const PictureFrame frame(options, Format::svg, points.size());
    const DotStyle style(frame, points, options.dot_size);
    file.write(open_picture(frame) + open_group(style.colour(0)));

    // A page keeps just the digits that a pen or a printer could show.
    const double steps =
        std::pow(10, std::min(std::ceil(std::log10(200 / frame.dot_radius())), 20.0));
    const auto shown = [&](double length) {
        return frame.is_page() ? std::round(length * steps) / steps : length;
    };
    const std::string shared_end =
        fmt::format("{:.{}g}\"/>\n", frame.dot_radius(), frame.is_page() ? 4 : 3);
    write_rows(file, points.size(), options, [&](char* out, std::size_t index) {
        if (points.has_classes() && index > 0 &&
            points.class_of(index) != points.class_of(index - 1)) {
            out = fmt::format_to(out, "</g>\n{}", open_group(style.colour(index)));
        }
        const auto [x, y] = frame.place(points[index]);
        out = fmt::format_to(out, FMT_COMPILE("<circle cx=\"{}\" cy=\"{}\" r=\""), shown(x),
                             shown(y));
        if (style.is_one_size()) return std::ranges::copy(shared_end, out).out;
        return fmt::format_to(out, FMT_COMPILE("{:.6g}\"/>\n"), style.radius(index));
    });
    file.write("</g>\n</svg>\n");
}

}  // namespace dartfield::io
