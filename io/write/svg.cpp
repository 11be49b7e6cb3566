// SVG 1.1: a circle for each point, in a group for each run of one class.
#include <algorithm>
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

}  // namespace

void write_svg(OutputFile& file, PointView points, const WriteOptions& options) {
    const PictureFrame frame(options.box, options.radius, points.size());
    const DotStyle style(frame, points, options.dot_size);
    file.write(fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}">
<rect width="{0}" height="{1}" fill="#{2:02x}{2:02x}{2:02x}"/>
{3})",
        frame.width(), frame.height(), paper_grey, open_group(style.colour(0))));

    const std::string shared_end = fmt::format("{:.3g}\"/>\n", frame.dot_radius());
    write_rows(file, points.size(), options, [&](char* out, std::size_t index) {
        if (points.has_classes() && index > 0 &&
            points.class_of(index) != points.class_of(index - 1)) {
            out = fmt::format_to(out, "</g>\n{}", open_group(style.colour(index)));
        }
        const auto [x, y] = frame.place(points[index]);
        out = fmt::format_to(out, FMT_COMPILE("<circle cx=\"{}\" cy=\"{}\" r=\""), x, y);
        if (style.is_one_size()) return std::ranges::copy(shared_end, out).out;
        return fmt::format_to(out, FMT_COMPILE("{:.6g}\"/>\n"), style.radius(index));
    });
    file.write("</g>\n</svg>\n");
}

}  // namespace dartfield::io
