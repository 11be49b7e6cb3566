// The rows of a text table (.csv, .xyz, .txt), parsed in parallel.
#include <algorithm>
#include <cmath>

#include "io/chunks.hpp"
#include "io/read/coordinates.hpp"
#include "io/read/formats.hpp"
#include "io/read/lines.hpp"
#include "io/read/table_layout.hpp"
#include "io/read/table_number.hpp"
#include "io/read/table_row.hpp"
#include "io/text.hpp"

namespace dartfield::io {
namespace {

struct ParsedRows {
    PointCloud cloud;
    DecimalMarks marks;
};

class RowParser {
public:
    RowParser(const InputFile& file, const TableLayout& layout) : file_(&file), layout_(&layout) {}

    /// Replaces the points of `rows` with those of `text`.
    void parse(std::string_view text, ParsedRows& rows) {
        rows.cloud.xy.clear();
        rows.cloud.z.clear();
        for (Lines lines(text); !lines.done();) {
            line_ = lines.next();
            if (is_blank(line_)) continue;
            if (is_comment(line_)) {
                refuse_if_labelled_point();
                continue;
            }
            split_row();
            require_point_row();
            Coordinates point{};
            const std::size_t dimension = layout_->axis_columns.size();
            for (std::size_t axis = 0; axis < dimension; ++axis) {
                point[axis] = coordinate(axis, rows.marks);
            }
            append(rows.cloud, point, dimension);
        }
    }

private:
    void split_row() {
        if (!split_fields(line_, layout_->separator, fields_)) {
            refuse("a quote is not closed; remove it, or the line break inside the cell");
        }
        // Empty cells may be left off the end of a row, but between spaces a gap cannot be placed.
        drop_empty_tail(fields_);
        const bool may_be_short = layout_->separator != whitespace;
        if (fields_.size() > layout_->width || (fields_.size() < layout_->width && !may_be_short)) {
            refuse(fmt::format("the row has {} values, but line {} has {} columns; make them agree",
                               fields_.size(), file_->line_number(layout_->model), layout_->width));
        }
    }

    void require_point_row() const {
        if (labels_first() && !fields_.empty() && is_summary_label(fields_[0])) {
            refuse(
                fmt::format("the row {} looks like a summary and not a point; delete or rename it",
                            excerpt(fields_[0])));
        }
        const bool third_is_label = !layout_->named && layout_->axis_columns.size() == 2;
        if (third_is_label && fields_.size() > 2 && is_number(fields_[2])) {
            refuse(
                fmt::format("the third value could be z, which line {} lacks; add a header that "
                            "names the columns",
                            file_->line_number(layout_->model)));
        }
    }

    double coordinate(std::size_t axis, DecimalMarks& marks) const {
        const std::size_t column = layout_->axis_columns[axis];
        if (column >= fields_.size() || fields_[column].empty()) {
            refuse(fmt::format("{} is empty; fill it in, or delete the row", axis_names[axis]));
        }
        const auto value = parse_table_number(fields_[column]);
        if (!value || !std::isfinite(*value)) {
            refuse(fmt::format(
                "{} is {}, which is not a finite number; write it like -1234.5, or delete the row",
                axis_names[axis], excerpt(fields_[column])));
        }
        marks.note(fields_[column]);
        return *value;
    }

    /// In "#17,0.5,0.5" the # may belong to a label in the first column.
    void refuse_if_labelled_point() {
        if (!labels_first()) return;
        split_fields(line_, layout_->separator, fields_);
        if (fields_.size() == layout_->width && is_number(fields_[layout_->axis_columns[0]])) {
            refuse(
                "the row could be a comment or a point; put its first value in quotes, or delete "
                "it");
        }
    }

    [[nodiscard]] bool labels_first() const { return std::ranges::min(layout_->axis_columns) > 0; }

    [[noreturn]] void refuse(std::string_view reason) const { file_->refuse_at(line_, reason); }

    const InputFile* file_;
    const TableLayout* layout_;
    std::string_view line_;
    Fields fields_;
};

/// The lines that start inside the chunk. Parting a CR from its LF only adds a blank line.
std::string_view whole_lines(std::string_view text, Chunk chunk) {
    const auto next_start = [&](std::size_t position, std::size_t limit) {
        while (position > 0 && position < limit && text[position - 1] != '\n' &&
               text[position - 1] != '\r')
            ++position;
        return position;
    };
    const std::size_t begin = next_start(chunk.begin, chunk.end);
    if (begin == chunk.end) return {};
    return text.substr(begin, next_start(chunk.end, text.size()) - begin);
}

PointCloud parse_rows(const InputFile& file, const TableLayout& layout, int threads) {
    constexpr std::size_t bytes_per_chunk = std::size_t{1} << 20;
    const ChunkPlan plan{layout.rows.size(), bytes_per_chunk, threads};
    PointCloud cloud;
    DecimalMarks marks;
    for_each_chunk<ParsedRows>(
        plan,
        [&](Chunk chunk, ParsedRows& rows) {
            RowParser(file, layout).parse(whole_lines(layout.rows, chunk), rows);
        },
        [&](const ParsedRows& rows) {
            if (cloud.xy.empty()) {
                // A little over what the first chunk suggests, so that the cloud is seldom moved.
                const std::size_t expected = rows.cloud.xy.size() * plan.chunks();
                reserve(cloud, expected + expected / 8, layout.axis_columns.size());
            }
            cloud.xy.insert(cloud.xy.end(), rows.cloud.xy.begin(), rows.cloud.xy.end());
            cloud.z.insert(cloud.z.end(), rows.cloud.z.begin(), rows.cloud.z.end());
            marks.merge(rows.marks);
        });
    marks.require_unambiguous(file, layout.separator);
    return cloud;
}

/// Whether x counts up from 0 or 1, as a surveyor's point numbers do, beside a y that is measured.
bool x_counts_rows(const PointCloud& cloud) {
    if (cloud.xy.size() < 3 || (cloud.xy[0][0] != 0 && cloud.xy[0][0] != 1)) return false;
    const auto breaks_count = [](const auto& a, const auto& b) { return b[0] != a[0] + 1; };
    const auto has_fraction = [](const auto& point) { return point[1] != std::floor(point[1]); };
    return std::ranges::adjacent_find(cloud.xy, breaks_count) == cloud.xy.end() &&
           std::ranges::any_of(cloud.xy, has_fraction);
}

}  // namespace

PointCloud read_table(const InputFile& file, int threads) {
    const TableLayout layout = find_table_layout(file);
    PointCloud cloud = parse_rows(file, layout, threads);
    if (!layout.count_line.empty() && parse<std::size_t>(layout.count_line) != cloud.xy.size()) {
        file.refuse_at(
            layout.count_line,
            fmt::format(
                "{} points are announced, but {} follow; copy the file again, or delete this line",
                layout.count_line, cloud.xy.size()));
    }
    if (!layout.named && cloud.dimension() == 3 && x_counts_rows(cloud)) {
        file.refuse_at(layout.model,
                       "the first column could be x or the number of the row; add a header that "
                       "names the columns");
    }
    return cloud;
}

}  // namespace dartfield::io
