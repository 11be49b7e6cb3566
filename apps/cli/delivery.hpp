// Where a command that makes points sends them and their figures.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "apps/cli/commands.hpp"
#include "apps/cli/guarded_writer.hpp"
#include "apps/cli/progress_line.hpp"
#include "apps/cli/sample_report.hpp"

namespace dartfield::cli {

/// Throws `InvalidRequest` if the output cannot hold the type that was asked for.
[[nodiscard]] Dtype coordinate_type(const SampleCommand& command);

class Delivery {
public:
    /// Opens the output, so make it first: a bad path then costs no work.
    explicit Delivery(const SampleCommand& command);

    [[nodiscard]] Dtype dtype() const { return dtype_; }
    /// None if only the figures are wanted.
    [[nodiscard]] std::optional<io::Format> format() const { return format_; }

    /// Throws `InvalidRequest` if the format cannot hold 3D points, so that this costs no work.
    void require_3d() const;

    /// These two do nothing if only the figures are wanted.
    template <Coordinate Real, int Dimension>
    void write(const Points<Real, Dimension>& points, io::WriteOptions options,
               ProgressLine& progress) {
        if (!file_) return;
        begin_writing(options, progress);
        file_->writer().write(
            std::span(points), options,
            {points.radii(), points.classes(), points.faces(), points.uv(), points.normals()});
    }
    /// Returns the columns that were left out.
    std::vector<std::string> write_rows(const io::PointTable& table,
                                        std::span<const std::uint64_t> rows,
                                        io::WriteOptions options, ProgressLine& progress);

    void print(const SampleReport& report) const;

private:
    void begin_writing(io::WriteOptions& options, ProgressLine& progress) const;

    bool json_;
    std::optional<std::filesystem::path> output_;
    std::optional<io::Format> format_;
    Dtype dtype_;
    std::optional<GuardedWriter> file_;
};

}  // namespace dartfield::cli
