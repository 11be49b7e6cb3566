// Where a command that makes points sends them and their figures.
#pragma once

#include <filesystem>
#include <optional>

#include "apps/cli/commands.hpp"
#include "apps/cli/guarded_writer.hpp"
#include "apps/cli/progress_line.hpp"
#include "apps/cli/sample_report.hpp"

namespace dartfield::cli {

class Delivery {
public:
    /// Opens the output, so make it first: a bad path then costs no work.
    explicit Delivery(const SampleCommand& command);

    [[nodiscard]] Dtype dtype() const { return dtype_; }
    /// None if only the figures are wanted.
    [[nodiscard]] std::optional<io::Format> format() const { return format_; }

    /// Does nothing if only the figures are wanted.
    template <Coordinate Real>
    void write(const Points<Real>& points, io::WriteOptions options, ProgressLine& progress) {
        if (!file_) return;
        begin_writing(progress);
        options.progress = progress.callback();
        file_->writer().write(std::span(points), options, {points.radii(), points.classes()});
    }

    void print(const SampleReport& report) const;

private:
    void begin_writing(ProgressLine& progress) const;

    bool json_;
    std::optional<std::filesystem::path> output_;
    std::optional<io::Format> format_;
    Dtype dtype_;
    std::optional<GuardedWriter> file_;
};

}  // namespace dartfield::cli
