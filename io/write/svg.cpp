// SVG 1.1: a circle for each point.
#include <string>

#include "io/write/formats.hpp"
#include "io/write/picture_frame.hpp"
#include "io/write/text_rows.hpp"

namespace dartfield::io {

void write_svg(OutputFile& file, PointView points, const WriteOptions& options) {
    const PictureFrame frame(options.box, options.radius, points.size());
    file.write(fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}">
<rect width="{0}" height="{1}" fill="#{2:02x}{2:02x}{2:02x}"/>
<g fill="#{3:02x}{3:02x}{3:02x}">
)",
        frame.width(), frame.height(), paper_grey, ink_grey));

    const std::string radius = fmt::format("{:.3g}", frame.dot_radius());
    write_text_rows(file, points.size(), options, [&](char* out, std::size_t index) {
        const auto [x, y] = frame.place(points[index]);
        return fmt::format_to(out, FMT_COMPILE("<circle cx=\"{}\" cy=\"{}\" r=\"{}\"/>\n"), x, y,
                              radius);
    });
    file.write("</g>\n</svg>\n");
}

}  // namespace dartfield::io
