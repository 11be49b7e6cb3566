#include "apps/cli/delivery.hpp"

#include <fmt/format.h>
#include <unistd.h>
#include <nlohmann/json.hpp>

#include "apps/cli/output.hpp"

namespace dartfield::cli {
namespace {

using std::filesystem::path;

bool is_standard_output(const path& output) {
    return output == io::standard_output || output == "/dev/stdout" || output == "/dev/fd/1";
}

/// Where the points go, if anywhere: `--json` has standard output to itself.
std::optional<path> destination(const SampleCommand& command) {
    if (!command.json) return command.output.value_or(io::standard_output);
    if (command.output && is_standard_output(*command.output)) {
        throw InvalidRequest(
            fmt::format("--json and -o {} both need standard output: give -o a file",
                        command.output->string()));
    }
    return command.output;
}

}  // namespace

Dtype coordinate_type(const SampleCommand& command) {
    if (!command.output || io::output_format(*command.output) != io::Format::rps) {
        return command.dtype.value_or(Dtype::f64);
    }
    if (command.dtype == Dtype::f64) {
        throw InvalidRequest(fmt::format("{} can hold only f32: drop --dtype f64, or write .npy",
                                         command.output->string()));
    }
    return Dtype::f32;
}

Delivery::Delivery(const SampleCommand& command)
    : json_(command.json), output_(destination(command)), dtype_(coordinate_type(command)) {
    if (output_) format_ = file_.emplace(*output_).writer().format();
}

void Delivery::require_3d() const {
    if (format_ != io::Format::rps) return;
    throw InvalidRequest(fmt::format(
        "{} can hold only 2D points, and these are 3D: write .npy or .ply", output_->string()));
}

std::vector<std::string> Delivery::write_rows(const io::PointTable& table,
                                              std::span<const std::uint64_t> rows,
                                              io::WriteOptions options, ProgressLine& progress) {
    if (!file_) return {};
    begin_writing(options, progress);
    return file_->writer().write_rows(table, rows, options);
}

void Delivery::begin_writing(io::WriteOptions& options, ProgressLine& progress) const {
    // Points that scroll down the terminal are their own progress.
    if (is_standard_output(*output_) && isatty(STDOUT_FILENO) != 0) progress.finish();
    progress.begin("writing");
    options.progress = progress.callback();
}

void Delivery::print(const SampleReport& report) const {
    if (json_) {
        print_json(report.json(dtype_));
    } else if (!is_standard_output(*output_)) {
        print_aside(fmt::format("{}: {}\n", output_->string(), report.line()));
    } else if (report.falls_short()) {
        print_aside(fmt::format("dartfield: {}\n", report.line()));
    }
}

}  // namespace dartfield::cli
