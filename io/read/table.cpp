// The rows of a text table (.csv, .xyz, .txt), parsed in parallel.
#include <algorithm>
#include <cmath>

#include "io/chunks.hpp"
#include "io/read/formats.hpp"
#include "io/read/lines.hpp"
#include "io/read/table_columns.hpp"
#include "io/read/table_layout.hpp"
#include "io/read/table_number.hpp"
#include "io/read/table_row.hpp"
#include "io/text.hpp"

namespace dartfield::io {
namespace {

struct ParsedRows {
    std::vector<double> coordinates;
    /// Where each point's line starts.
    std::vector<const char*> starts;
    DecimalMarks marks;
};

class RowParser {
public:
    RowParser(const InputFile& file, const TableLayout& layout) : file_(&file), layout_(&layout) {}

    /// Replaces the points of `rows` with those of `text`.
    void parse(std::string_view text, ParsedRows& rows) {
        rows.coordinates.clear();
        rows.starts.clear();
        for (Lines lines(text); !lines.done();) {
            line_ = lines.next();
            if (is_blank(line_)) continue;
            if (is_comment(line_)) {
                refuse_if_labelled_point();
                continue;
            }
            split_row();
            require_point_row();
            for (std::size_t axis = 0; axis < layout_->axis_columns.size(); ++axis) {
                rows.coordinates.push_back(coordinate(axis, rows.marks));
            }
            rows.starts.push_back(line_.data());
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
        const bool third_is_label = !layout_->named() && layout_->axis_columns.size() == 2;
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

ParsedRows parse_rows(const InputFile& file, const TableLayout& layout, int threads) {
    constexpr std::size_t bytes_per_chunk = std::size_t{1} << 20;
    const ChunkPlan plan{layout.rows.size(), bytes_per_chunk, threads};
    ParsedRows all;
    for_each_chunk<ParsedRows>(
        plan,
        [&](Chunk chunk, ParsedRows& rows) {
            RowParser(file, layout).parse(whole_lines(layout.rows, chunk), rows);
        },
        [&](const ParsedRows& rows) {
            if (all.starts.empty()) {
                // A little over what the first chunk suggests, so that the points are seldom moved.
                const std::size_t expected = rows.starts.size() * plan.chunks() * 9 / 8;
                all.coordinates.reserve(expected * layout.axis_columns.size());
                all.starts.reserve(expected);
            }
            all.coordinates.insert(all.coordinates.end(), rows.coordinates.begin(),
                                   rows.coordinates.end());
            all.starts.insert(all.starts.end(), rows.starts.begin(), rows.starts.end());
            all.marks.merge(rows.marks);
        });
    all.marks.require_unambiguous(file, layout.separator);
    return all;
}

/// Whether x counts up from 0 or 1, as a surveyor's point numbers do, beside a y that is measured.
bool x_counts_rows(const FilePoints& points) {
    if (points.cloud.count < 3 || (points.at(0, 0) != 0 && points.at(0, 0) != 1)) return false;
    bool has_fraction = false;
    for (std::size_t row = 0; row < points.cloud.count; ++row) {
        if (points.at(row, 0) != points.at(0, 0) + static_cast<double>(row)) return false;
        has_fraction = has_fraction || points.at(row, 1) != std::floor(points.at(row, 1));
    }
    return has_fraction;
}

}  // namespace

FilePoints read_table(const InputFile& file, int threads) {
    const TableLayout layout = find_table_layout(file);
    ParsedRows rows = parse_rows(file, layout, threads);
    FilePoints points;
    points.own(std::move(rows.coordinates), layout.axis_columns.size());
    if (!layout.count_line.empty() && parse<std::size_t>(layout.count_line) != points.cloud.count) {
        file.refuse_at(
            layout.count_line,
            fmt::format(
                "{} points are announced, but {} follow; copy the file again, or delete this line",
                layout.count_line, points.cloud.count));
    }
    if (!layout.named() && points.cloud.dimension == 3 && x_counts_rows(points)) {
        file.refuse_at(layout.model,
                       "the first column could be x or the number of the row; add a header that "
                       "names the columns");
    }

    const bool has_decimal_commas =
        rows.marks.has_comma() || (layout.separator == ';' && !rows.marks.has_point());
    rows.starts.push_back(layout.rows.data() + layout.rows.size());
    points.other_columns = [=, starts = std::move(rows.starts)](RowIndices wanted) {
        const auto line_of = [&](std::size_t row) {
            return Lines({starts[row], starts[row + 1]}).next();
        };
        return read_text_columns(layout, wanted, line_of, has_decimal_commas);
    };
    return points;
}

}  // namespace dartfield::io
